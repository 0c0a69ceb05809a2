//! Masks credentials in what is shared. Lines keep their numbers.
//!
//! Files that are meant for secrets, such as `.env` or `*.pem`, are never source, and so never get here.

use std::borrow::Cow;
use std::sync::LazyLock;

use faultlens_syntax::Language;
use regex::{Captures, Regex};

use super::pattern;

const MASK: &str = "[masked]";
const SETTINGS_EXTENSIONS: [&str; 11] =
    ["cfg", "cnf", "conf", "config", "ini", "json", "properties", "toml", "xml", "yaml", "yml"];
const NAMES: &str = "(?i-u:passw(?:or)?d|passphrase|secret(?:[_.-]?(?:access[_.-]?)?key(?:[_.-]?base)?)?|api[_.-]?key)";
/// A value without quotes, up to its end. A call, an index or a variable of a shell or a template is none.
const BARE: &str = r#"(?<secret>[^\s"'`$%{<(\[;&\\=][^\s"'`(\[;&\\,)]{3,})(?:[\s"'`;&\\]|$)"#;
const JWT: &str = r"eyJ[0-9A-Za-z_-]{8,}\.[0-9A-Za-z_-]{8,}\.[0-9A-Za-z_-]*";

static PRIVATE_KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r"PRIVATE KEY(?: BLOCK)?-----(?s:.*?)-----END"));
static KEY_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?<keep>\\[rn])?[A-Za-z0-9+/=]{16,}"));
/// Tokens that their issuers mark with a prefix.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let prefixes = "gh[opsur]_|github_pat_|glpat-|xox[abprs]-|[rs]k_live_|sk-ant-|sk-proj-|AIza|pypi-Ag|npm_|hf_";
    pattern(&format!(r"(?-u:\b)(?<secret>(?:AKIA|ASIA)[0-9A-Z]{{16}}|(?:{prefixes})[0-9A-Za-z_-]{{24,}}|{JWT})"))
});
/// A quoted value under a telling name, or the password in an address.
static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r#"{NAMES}["']? *(?:: *&?[A-Za-z]+ *=|:=|[:=]) *["'](?<secret>[^\s"']{{8,}})["']"#))
});
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"://[^\s/:@"']*:(?<secret>[^\s/@"'$%{<]+)@"#));
/// A part of a connection string or a query, in quotes.
static IN_STRING: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#"["'`](?:[\w-][^"'`\r\n]*[ ;?&])?[\w-]*(?:{NAMES}|(?i-u:pwd))={BARE}"#)));
/// In a script a word needs no quotes. In a language with a grammar it would be a variable.
static ARGUMENT: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("{NAMES}={BARE}")));
/// A variable of the environment, as a shell, a Dockerfile or a `.env` file sets it.
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    let name = "[A-Z0-9_]*(?:PASSW(?:OR)?D|_PASS|_PWD|PASSPHRASE|SECRET[A-Z_]*KEY(?:_BASE)?|SECRET|API_?KEY|TOKEN)";
    pattern(&format!(r#"(?:ENV +{name} +|(?-u:\b){name}=)["']?{BARE}"#))
});
/// .NET's `<add key="DbPassword" value="…"/>` and its like.
static PAIR: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#"{NAMES}" +value="(?<secret>[^"$%{{\[\r\n][^"\r\n]*)"#)));
/// In prose and logs a value has no quotes.
static SPOKEN: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#"(?:{NAMES} *[:=] *|Bearer +)(?<secret>[^\s"'&,;()\[\]]{{8,}})"#)));
/// Python prints the whole environment with a failure to find a variable.
static ENVIRONMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"environ\(\{(?<secret>'[^\r\n]*)"));
/// Any value under such a name, unless it only refers to one.
static SETTING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r#"(?:{NAMES}|(?i-u:token))(?:["']? *[:=] *["']?|>)(?<secret>[^\s"'$%{{<\[][^\r\n"'<]{{3,}})"#))
});

/// Borrowed if there is nothing to mask. A report or a message has no file name. In code and prose only what looks drawn at random is taken for a secret, as
/// tests and parsers are full of `password = "password"`.
pub(crate) fn mask<'a>(file_name: &str, text: &'a str) -> Cow<'a, str> {
    let extension = file_name.rsplit_once('.').map(|it| it.1.to_lowercase());
    let is_settings = extension.is_some_and(|it| SETTINGS_EXTENSIONS.contains(&&*it));
    let is_mixed = |secret: &str| secret.contains(char::is_numeric) && secret.contains(char::is_alphabetic);
    let key = |key: &Captures<'_>| KEY_LINE.replace_all(&key[0], format!("${{keep}}{MASK}")).into_owned();
    let mut masked = PRIVATE_KEY.replace_all(text, key);
    let named = if is_settings { &SETTING } else { &LITERAL };
    let of_prose = [(&SPOKEN, false), (&ENVIRONMENT, true)].into_iter().filter(|_| file_name.is_empty());
    let is_script = Language::of_path(file_name).is_none();
    let of_scripts = [(&VARIABLE, true), (&ARGUMENT, false), (&PAIR, true)].into_iter().filter(|_| is_script);
    let of_all = [(&TOKEN, false), (&ADDRESS, is_settings), (named, is_settings), (&IN_STRING, false)];
    for (pattern, takes_any) in of_all.into_iter().chain(of_prose).chain(of_scripts) {
        let secrets = pattern.captures_iter(&masked).filter_map(|it| it.name("secret"));
        let (mut next, mut end) = (String::new(), 0);
        for secret in secrets.filter(|it| takes_any || is_mixed(it.as_str())) {
            next.extend([&masked[end..secret.start()], MASK]);
            end = secret.end();
        }
        if end > 0 {
            masked = Cow::Owned(next + &masked[end..]);
        }
    }
    if masked == text { Cow::Borrowed(text) } else { masked }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_go_and_lines_stay() {
        let (begin, end) = (concat!("-----BEGIN ", "PRIVATE KEY-----"), concat!("-----END ", "PRIVATE KEY-----"));
        let (body, token) = ("Ab1+".repeat(16), format!("ghp_{}", "a1".repeat(18)));
        for (name, text, expected) in [
            ("a.py", format!("{begin}\n{body}\n{body}\n{end}"), format!("{begin}\n[masked]\n[masked]\n{end}")),
            ("a.json", format!(r#""{begin}\n{body}\n{end}""#), format!(r#""{begin}\n[masked]\n{end}""#)),
            ("", format!("401 for {token}."), "401 for [masked].".to_owned()),
        ] {
            assert_eq!(mask(name, &text), expected);
        }
        for (name, text, expected) in [
            ("settings.py", "SECRET_KEY = 'k3-v9x!q2z7'", "SECRET_KEY = '[masked]'"),
            ("db.go", r#"open("pg://app:s3cr3t@db/x")"#, r#"open("pg://app:[masked]@db/x")"#),
            ("a.py", "password: str = 'Typed9Pass77'", "password: str = '[masked]'"),
            ("", "with password=hunter2abc9, and Bearer a1b2c3d4e5", "with password=[masked], and Bearer [masked]"),
            ("", "self = environ({'HOME': '/x'})\nKeyError", "self = environ({[masked]\nKeyError"),
            ("db.yml", "password: open sesame\nuser: app", "password: [masked]\nuser: app"),
            ("secrets.sh", "export DB_PASSWORD=Hunter2abc9xyz\nrun", "export DB_PASSWORD=[masked]\nrun"),
            ("db.sh", "mysql --password=Hunter2abc9xyz db", "mysql --password=[masked] db"),
            (
                "Dockerfile",
                "ENV A_PASSWORD=sesame\nENV B_TOKEN sesame",
                "ENV A_PASSWORD=[masked]\nENV B_TOKEN [masked]",
            ),
            ("env.production", "A_SECRET=sesame\nAPI_KEY=sesame", "A_SECRET=[masked]\nAPI_KEY=[masked]"),
            ("web.config", r#"<add a="Server=db;Password=sesame;"/>"#, r#"<add a="Server=db;Password=[masked]"/>"#),
            ("web.config", r#"<add key="DbPassword" value="x"/>"#, r#"<add key="DbPassword" value="[masked]"/>"#),
            ("db.py", r#"open("host=db password=Hunter2abc9")"#, r#"open("host=db password=[masked]")"#),
            ("app.yml", "secret_key_base: 9f3a77", "secret_key_base: [masked]"),
            ("pom.xml", "<password>sesame</password>", "<password>[masked]</password>"),
        ] {
            assert_eq!(mask(name, text), expected);
        }
    }

    #[test]
    fn code_about_secrets_is_left_alone() {
        for (name, text) in [
            (
                "a.py",
                "password = 'password'\ntoken = 'number12'\nsecret = read(path1)\nnpm_config_registry_for_all_users",
            ),
            ("a.py", "login('ada', password=hash256(x))\nlogin('ada', password=typed1 )\nDB_PASSWORD=fallback2"),
            ("a.rb", "password=hash256(x)\nlogin(password=typed1, 2)"),
            ("a.sh", "DB_PASSWORD=$1\nAPI_KEY=\"${KEY}\"\nTOKEN=$(cat token1)\nTOKEN=\nnext"),
            ("A.java", r#"parse("http://user:pass@host/")"#),
            ("ci.yml", "token: ${{ secrets.TOKEN }}\npassword:\n"),
        ] {
            assert!(matches!(mask(name, text), Cow::Borrowed(_)), "{text}");
        }
    }
}
