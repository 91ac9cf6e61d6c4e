ARG RUST_IMAGE=rust:1.95-slim-bookworm

FROM $RUST_IMAGE AS build
ARG CARGO_PROFILE_RELEASE_LTO=true
ARG CARGO_PROFILE_RELEASE_CODEGEN_UNITS=1
WORKDIR /src
COPY Cargo.toml Cargo.lock askama.toml build.rs ./
COPY .cargo .cargo
COPY .sqlx .sqlx
COPY benches benches
COPY migrations migrations
COPY templates templates
COPY static static
COPY src src
# Linked statically, so that the image needs nothing else. Time zones are compiled in.
RUN cargo rustc --locked --release --bin nextboard -- -C target-feature=+crt-static \
    && mkdir -p image/data image/tmp \
    && cp target/release/nextboard image/

FROM scratch
COPY --from=build /src/image/nextboard /nextboard
# A new named volume takes this folder's owner.
COPY --from=build --chown=65532:65532 /src/image/data /data
# The demo keeps its data here.
COPY --from=build --chown=65532:65532 /src/image/tmp /tmp
USER 65532:65532
ENV NEXTBOARD_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["/nextboard", "health"]
ENTRYPOINT ["/nextboard"]
