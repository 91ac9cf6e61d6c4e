mod club;
mod page;
mod server;
mod sitemap;

pub use club::{Club, trees};
pub use page::{Form, NO_ANSWER, Page, Visitor, all_at_once};
pub use server::{PASSWORD, Server, days, minutes, nextboard, sql_on, wait_until};
pub use sitemap::Sitemap;
