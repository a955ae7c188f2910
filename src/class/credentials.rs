//! Keeps what a URL carries for logging in out of everything that is written.

use std::sync::LazyLock;

use regex::Regex;

/// The login, up to the last `@` since a password may hold one, and the query.
static SECRET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(://)(?:([^/\s]*:\S*|[^/\s]*)@)?([^\s?#'"]*)([?#][^\s'"]*)?|^([^/\s:]+:/?(?:[^/\s]\S*)?)@"#)
        .expect("valid")
});

/// The text, with every URL in it made fit to show.
pub fn without_credentials(text: &str) -> String {
    SECRET.replace_all(text, "$1$3").into_owned()
}

/// For a message about `url`, which may quote any piece of its login.
pub fn scrub(message: &str, url: &str) -> String {
    const SHORTEST_SECRET: usize = 4;
    let shown = without_credentials(url);
    let parts = SECRET.captures(url).into_iter().flat_map(|found| [2, 4, 5].map(|group| found.get(group))).flatten();
    let pieces = parts.flat_map(|part| part.as_str().split([':', '@', '/', '?', '#', '&', '=']));
    let secrets = pieces.filter(|piece| piece.len() >= SHORTEST_SECRET && !shown.contains(piece));
    secrets.fold(without_credentials(&message.replace(url, &shown)), |message, secret| message.replace(secret, "***"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logins_and_queries_go_and_the_rest_stays() {
        for (url, shown) in [
            ("https://token@host.test/a.git", "https://host.test/a.git"),
            ("https://me:p@ss/w?rd@host.test:8/a.git?private_token=x", "https://host.test:8/a.git"),
            ("me:token@host.test/a.git", "host.test/a.git"),
            ("https://host.test/@me/a.git", "https://host.test/@me/a.git"),
            ("git@host.test:me/a.git", "git@host.test:me/a.git"),
            ("work/me@school", "work/me@school"),
        ] {
            assert_eq!(without_credentials(url), shown);
        }
        assert_eq!(scrub("no host s3cret@host.test", "https://me:p@s3cret@host.test/a"), "no host ***@host.test");
    }
}
