mod club;
mod page;
mod server;

pub use club::{Club, trees};
pub use page::{Form, Page, Visitor, all_at_once};
pub use server::{PASSWORD, Server};
