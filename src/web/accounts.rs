//! Setting up, signing in and out, passwords and organisers.

use std::net::SocketAddr;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::{ConnectInfo, DefaultBodyLimit, State},
    http::{HeaderMap, StatusCode, header},
    response::{AppendHeaders, IntoResponse, Redirect, Response},
    routing::{get, post},
};
use axum_extra::extract::CookieJar;

use super::{
    Site,
    error::{Page, PageError, redirect},
    extract::SIGN_IN_COOKIE,
    form::{Field, Flag, Form, Query, SMALL_FORM_BYTES, Yes, form, shown_again},
    notice::Notice,
    paths,
    paths::Param,
};
use crate::app::{self, Account, AccountError, App, SIGN_IN_DAYS, SignIn, SignInAttempt};

const BROWSER_MARK_COOKIE: &str = "nextboard-browser";
const BROWSER_MARK_DAYS: i64 = 365;

/// The routes for setting up, signing in and managing accounts.
pub fn routes() -> Router<Site> {
    Router::new()
        .route(paths::SETUP, get(setup_page).post(set_up))
        .route(paths::SIGN_IN, get(sign_in_page).post(sign_in))
        .route(paths::SIGN_OUT, post(sign_out))
        .route(paths::ACCOUNT, get(account_page).post(change_password))
        .route(paths::ORGANISERS, get(organisers_page).post(add_or_reset))
        .route(&paths::Organiser::pattern().remove(), post(remove_organiser))
        .layer(DefaultBodyLimit::max(SMALL_FORM_BYTES))
}

/// The address at which whoever holds `token` makes the first account.
pub fn setup_link(token: &str) -> String {
    SetupForm::token().link(paths::SETUP, token)
}

form! {
    /// The administrator's account, with the token from the set-up link.
    struct SetupForm { token: Field, credentials: Credentials }

    /// Who is signing in, and the page that they wanted.
    pub struct SignInForm {
        next: Field,
        credentials: Credentials,
        /// In the address that a demo opens, where it does for a password.
        key: Field,
    }

    /// A username and a password.
    pub struct Credentials { username: Field, password: Field }

    /// A new password for a colleague.
    struct ResetForm {
        organiser: Field<i64>,
        new_password: Field,
        /// In the address, once it is done.
        reset: Field<i64>,
    }

    /// A change of password.
    struct PasswordForm {
        current: Field,
        password: Field,
        /// In the address, once it is done.
        changed: Flag,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "setup.html")]
struct SetupTemplate {
    form: SetupForm,
}

#[derive(Template, WebTemplate)]
#[template(path = "sign_in.html")]
struct SignInTemplate {
    form: SignInForm,
}

#[derive(Template, WebTemplate)]
#[template(path = "account.html")]
struct AccountTemplate {
    account: Account,
    form: PasswordForm,
}

#[derive(Template, WebTemplate)]
#[template(path = "organisers.html")]
struct OrganisersTemplate {
    organisers: Vec<Account>,
    form: Credentials,
    reset: ResetForm,
}

fn needs_setup_link() -> Response {
    let advice = "Open the set-up link that Nextboard printed when it started. It is in the \
                  terminal window, or in the server’s log, and it changes at each start.";
    let notice = Notice::new("Nextboard has no administrator yet.").advice(advice.into());
    (StatusCode::FORBIDDEN, notice).into_response()
}

async fn setup_page(State(app): State<App>, Query(form): Query<SetupForm>) -> Page {
    Ok(if app.is_set_up().await? {
        Redirect::to(paths::HOME).into_response()
    } else if app.is_setup_token(form.token.text()) {
        SetupTemplate { form }.into_response()
    } else {
        needs_setup_link()
    })
}

async fn set_up(State(site): State<Site>, Form(mut form): Form<SetupForm>) -> Page {
    let Credentials { username, password } = &form.credentials;
    match site.app.set_up(form.token.text(), username.text(), password.text()).await {
        Ok(token) => Ok(signed_in(&site, &token, paths::HOME)),
        Err(app::Error::NotFound) if !site.app.is_set_up().await? => Ok(needs_setup_link()),
        Err(error) => {
            put_beside_field(&mut form.credentials, error)?;
            Ok(shown_again(SetupTemplate { form }))
        }
    }
}

async fn sign_in_page(State(site): State<Site>, Query(query): Query<SignInForm>) -> Page {
    if !site.app.is_set_up().await? {
        return Ok(needs_setup_link());
    } else if site.address.is_demo
        && let Some(sign_in) = app::demo::sign_in(&site.app, query.key.text()).await?
    {
        return Ok(signed_in(&site, &sign_in, paths::HOME));
    }
    Ok(SignInTemplate { form: SignInForm { next: query.next, ..Default::default() } }
        .into_response())
}

async fn sign_in(
    State(site): State<Site>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    Form(mut form): Form<SignInForm>,
) -> Page {
    let cookies = CookieJar::from_headers(&headers);
    let attempt = SignInAttempt {
        from: site.address.client(peer.ip(), &headers),
        browser_mark: cookies
            .get(&site.address.cookie_name(BROWSER_MARK_COOKIE))
            .map(|cookie| cookie.value()),
    };
    let Credentials { username, password } = &form.credentials;
    match site.app.sign_in(attempt, username.text(), password.text()).await {
        Ok(token) => {
            let next = Some(form.next.text()).filter(|path| paths::is_local(path));
            Ok(signed_in(&site, &token, next.unwrap_or(paths::HOME)))
        }
        Err(error) => {
            let status = match error {
                app::Error::Account(AccountError::TooManyAttempts) => StatusCode::TOO_MANY_REQUESTS,
                _ => StatusCode::UNPROCESSABLE_ENTITY,
            };
            put_beside_field(&mut form.credentials, error)?;
            Ok((status, SignInTemplate { form }).into_response())
        }
    }
}

async fn sign_out(State(site): State<Site>, cookies: CookieJar) -> Page {
    if let Some(cookie) = cookies.get(&site.address.cookie_name(SIGN_IN_COOKIE)) {
        site.app.sign_out(cookie.value()).await?;
    }
    Ok(([cookie(&site, SIGN_IN_COOKIE, "", 0)], Redirect::to(paths::SIGN_IN)).into_response())
}

async fn account_page(account: Account, Query(form): Query<PasswordForm>) -> AccountTemplate {
    AccountTemplate { account, form }
}

async fn change_password(
    State(site): State<Site>,
    account: Account,
    Form(mut form): Form<PasswordForm>,
) -> Page {
    match site.app.change_password(&account, form.current.text(), form.password.text()).await {
        Ok(token) => Ok(signed_in(&site, &token, &form.changed.link(paths::ACCOUNT, Yes))),
        Err(error) => {
            match error {
                app::Error::Account(cause @ AccountError::WrongPassword) => {
                    form.current.reject(cause)
                }
                app::Error::Account(cause) => form.password.reject(cause),
                other => return Err(other.into()),
            }
            Ok(shown_again(AccountTemplate { account, form }))
        }
    }
}

async fn organisers(
    app: &App,
    account: &Account,
    form: Credentials,
    reset: ResetForm,
) -> Result<OrganisersTemplate, PageError> {
    if !account.is_admin {
        return Err(PageError::NotFound);
    }
    Ok(OrganisersTemplate { organisers: app.accounts().await?, form, reset })
}

async fn organisers_page(
    State(app): State<App>,
    account: Account,
    Query(reset): Query<ResetForm>,
) -> Page {
    Ok(organisers(&app, &account, Credentials::default(), reset).await?.into_response())
}

async fn add_or_reset(
    State(app): State<App>,
    account: Account,
    Form((new, reset)): Form<(Credentials, ResetForm)>,
) -> Page {
    match reset.organiser.is_sent() {
        true => reset_password(app, account, reset).await,
        false => add_organiser(app, account, new).await,
    }
}

async fn add_organiser(app: App, account: Account, mut form: Credentials) -> Page {
    match app.add_organiser(&account, form.username.text(), form.password.text()).await {
        Ok(()) => Ok(Redirect::to(paths::ORGANISERS).into_response()),
        Err(error) => {
            put_beside_field(&mut form, error)?;
            Ok(shown_again(organisers(&app, &account, form, ResetForm::default()).await?))
        }
    }
}

async fn reset_password(app: App, account: Account, mut form: ResetForm) -> Page {
    let organiser = form.organiser.require()?;
    match app.reset_organiser(&account, organiser, form.new_password.text()).await {
        Ok(()) => redirect(form.reset.link(paths::ORGANISERS, organiser)),
        Err(app::Error::Account(cause)) => {
            form.new_password.reject(cause);
            Ok(shown_again(organisers(&app, &account, Credentials::default(), form).await?))
        }
        Err(other) => Err(other.into()),
    }
}

async fn remove_organiser(
    State(app): State<App>,
    account: Account,
    Param(id): Param<paths::Organiser>,
) -> Page {
    app.remove_organiser(&account, id).await?;
    Ok(Redirect::to(paths::ORGANISERS).into_response())
}

fn put_beside_field(form: &mut Credentials, error: app::Error) -> Result<(), PageError> {
    let app::Error::Account(cause) = error else { return Err(error.into()) };
    let field = match cause {
        AccountError::UnusableUsername
        | AccountError::UsernameTaken
        | AccountError::NoSuchUsername => &mut form.username,
        AccountError::ShortPassword
        | AccountError::WrongCredentials
        | AccountError::TooManyAttempts
        | AccountError::WrongPassword => &mut form.password,
    };
    field.reject(cause);
    Ok(())
}

fn signed_in(site: &Site, sign_in: &SignIn, next: &str) -> Response {
    let cookies = [
        cookie(site, SIGN_IN_COOKIE, &sign_in.token, SIGN_IN_DAYS),
        cookie(site, BROWSER_MARK_COOKIE, &sign_in.browser_mark, BROWSER_MARK_DAYS),
    ];
    (AppendHeaders(cookies), Redirect::to(next)).into_response()
}

/// A browser drops a `Secure` cookie that comes over plain HTTP, as it does on classroom Wi-Fi.
fn cookie(site: &Site, name: &str, value: &str, days: i64) -> (header::HeaderName, String) {
    let secure = if site.address.is_https() { "; Secure" } else { "" };
    let (name, seconds) = (site.address.cookie_name(name), days * 24 * 60 * 60);
    let cookie =
        format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}");
    (header::SET_COOKIE, cookie)
}
