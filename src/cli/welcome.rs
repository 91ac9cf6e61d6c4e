//! What whoever starts the server is shown.

use std::{
    env,
    io::{self, IsTerminal},
};

use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};

use crate::web::address::Address;

/// A phone reads dark on light, whatever the terminal's own colours are.
const BLACK_ON_WHITE: &str = "\x1b[30;107m";
const PLAIN: &str = "\x1b[0m";

/// Says where the server can be reached, with a QR code in a terminal.
pub fn print_addresses(address: &Address) {
    let own = address.for_organiser();
    match address.base_url {
        Some(_) => println!("Nextboard is listening on {}, as {own}", address.listening),
        None => println!("Nextboard is running at {own}"),
    }
    let for_phones = address.for_phones(None);
    for other in for_phones.iter().filter(|&other| *other != own) {
        println!("Phones on the same network can use {other}");
    }
    if let Some(url) = for_phones.first().filter(|_| io::stdout().is_terminal()) {
        print_qr_code(url);
    }
}

fn print_qr_code(url: &str) {
    let Ok(code) = QrCode::with_error_correction_level(url, EcLevel::L) else { return };
    println!();
    for line in code.render::<Dense1x2>().build().lines() {
        anstream::println!("  {BLACK_ON_WHITE}{line}{PLAIN}");
    }
    println!();
}

/// Opens a page, but only for someone who is sitting at this machine.
pub fn open_browser(url: &str) {
    let is_set = |variable| env::var_os(variable).is_some_and(|value| !value.is_empty());
    let has_a_screen =
        cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    if io::stdout().is_terminal() && has_a_screen && !is_set("SSH_CONNECTION") {
        open::that_detached(url).ok();
    }
}
