services:
  nextboard:
    build: .
    restart: unless-stopped
    ports:
      - "8080:8080"
    environment:
      # The address that people use, such as http://192.168.1.20:8080. Set it in a .env file.
      NEXTBOARD_BASE_URL:
      # Decides when a day of drop-in play ends.
      TZ: ${TZ:-Europe/London}
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
