mod club;
mod page;
mod server;

pub use club::{Club, trees};
pub use page::{Form, Page, Visitor};
pub use server::{PASSWORD, Server};
