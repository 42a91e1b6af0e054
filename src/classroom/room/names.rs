//! Names and other text that one person writes and others read.

use std::{fmt, sync::Arc};

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_security::skeleton;
use unicode_width::UnicodeWidthChar;

use crate::game::text::is_invisible;

const MAX_LETTERS: usize = 20;
/// The most accents and other combining marks on one letter. Real names need no more, and a tall stack of
/// them would cover the lines above.
const MAX_MARKS_ON_A_LETTER: usize = 4;
/// The most letters that are taken from a student's given name. That leaves room for an initial or a number
/// after them.
const MAX_STEM_LETTERS: usize = 14;

/// A seat's public name.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Name(Arc<str>);

impl Name {
    pub fn parse(text: &str) -> Option<Self> {
        let name: String = text.nfc().collect();
        let valid = name.starts_with(is_letter)
            && name.chars().filter(|&c| !is_joiner(c)).all(is_name_character)
            && has_joiners_only_where_they_show(&name)
            && name.chars().filter(|&c| !is_combining_mark(c)).count() <= MAX_LETTERS
            && name
                .split(|c| !is_combining_mark(c))
                .all(|run| run.chars().count() <= MAX_MARKS_ON_A_LETTER)
            && !looks(&name).contains(&"host".into());
        valid.then(|| Self(name.into()))
    }

    /// A name that was accepted once, and so stays good whatever the rules become.
    pub fn stored(text: &str) -> Self {
        Self(text.into())
    }

    /// A free name for a student that leaves out the family name: `Ann`, or else `AnnL`, `Ann2`...
    pub fn for_student(full_name: &str, is_taken: impl Fn(&Self) -> bool) -> Option<Self> {
        let (given, family) = given_and_family(full_name);
        let letters = given.nfc().filter(|&c| is_name_character(c)).skip_while(|&c| !is_letter(c));
        let stem: String = letters.take(MAX_STEM_LETTERS).collect();
        let stem = if Self::parse(&stem).is_some() { stem } else { "Student".into() };
        let initial = family.nfc().find(|&c| is_letter(c)).filter(|_| family.chars().count() > 1);
        let free =
            |suffix: String| Self::parse(&format!("{stem}{suffix}")).filter(|name| !is_taken(name));
        free(String::new()).or_else(|| free(initial?.into())).or_else(|| {
            // Numbers are handed out in order, so a binary search finds the next without trying all.
            let mut available =
                (1..17).map(|power| 1_u32 << power).find(|n| free(n.to_string()).is_some())?;
            let mut taken = available / 2;
            while taken + 1 < available {
                let middle = taken.midpoint(available);
                match free(middle.to_string()) {
                    Some(_) => available = middle,
                    None => taken = middle,
                }
            }
            free(available.to_string())
        })
    }

    /// Two keys for spotting look-alike names: one made before folding the case, and one after. Names that
    /// share a key can be mistaken for each other.
    pub(super) fn looks(&self) -> [String; 2] {
        looks(&self.0)
    }

    /// Equal for two names of one team. Names that differ only in case, or that look the same, are one team.
    pub fn team_key(&self) -> String {
        let [key, _] = self.looks();
        key
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn given_and_family(full_name: &str) -> (&str, &str) {
    let is_suffix = |text: &str| {
        ["jr", "sr", "ii", "iii", "iv"].contains(&&*fold(text.trim_matches([' ', '.'])))
    };
    let mut parts = full_name.split(',').filter(|part| !is_suffix(part));
    let name = parts.next().unwrap_or_default();
    let after_comma = parts.next();
    if let Some(given) = after_comma.and_then(|part| part.split_whitespace().next()) {
        return (given, name);
    }
    // French and some other lists put the family name first, in capitals: `DE LA BRINDE Noé`.
    let given = name.split_whitespace().find(|word| word.contains(char::is_lowercase));
    if let Some((given, family)) = given.and_then(|given| Some((given, name[..name.find(given)?].trim())))
    // Two capitals are more likely initials, as in `AJ Lee`.
    && family.matches(char::is_uppercase).count() > 2 && !family.contains('.')
    {
        return (given, family);
    }
    let mut words = name.split_whitespace();
    let first = words.next().unwrap_or_default();
    let last = words.next_back();
    // Chinese and Korean names often begin with a family name of one character.
    let family = first.chars().next().filter(|c| c.width() == Some(2));
    match (family.map(|family| &first[family.len_utf8()..]), last) {
        (Some(given), None) => (given, ""),
        (Some(""), Some(given)) => (given, ""),
        (_, last) => (first, last.unwrap_or_default()),
    }
}

/// Equal for texts that differ only in letter case or in Unicode normal form.
pub(crate) fn fold(text: &str) -> String {
    text.nfd().default_case_fold().nfkd().default_case_fold().nfkc().collect()
}

/// Text with each letter replaced by the one that it is most easily taken for. It is done both before
/// and after folding the case, since a Cyrillic `Н` looks like `H` although `н` does not look like `h`.
fn looks(text: &str) -> [String; 2] {
    let text = text.replace(is_joiner, "");
    [fold(&text), text].map(|text| fold(&skeleton(&text).collect::<String>()))
}

/// Whether text can be shown without moving the cursor, breaking the line or turning it around.
pub(crate) fn is_safe_text(text: &str) -> bool {
    !text.contains(|c: char| {
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
            || matches!(c, '\u{2066}'..='\u{206f}')
    })
}

fn is_name_character(c: char) -> bool {
    let is_digit = c.general_category() == GeneralCategory::DecimalNumber;
    (is_letter(c) || is_combining_mark(c) || is_digit || c == '_' || c == '-') && !is_invisible(c)
}

fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}')
}

/// A joiner shapes the letters around it in Arabic script, and beside the virama of an Indic one.
/// Anywhere else it is only invisible.
fn has_joiners_only_where_they_show(name: &str) -> bool {
    let is_arabic = |c| matches!(c, '\u{620}'..='\u{8ff}');
    let is_virama = |c| canonical_combining_class(c) == 9;
    let mut between = name.split(is_joiner).zip(name.split(is_joiner).skip(1));
    between.all(|(before, after)| match (before.chars().next_back(), after.chars().next()) {
        (Some(a), _) if is_virama(a) => true,
        (Some(a), Some(b)) => is_virama(b) || is_arabic(a) && is_arabic(b),
        _ => false,
    })
}

fn is_letter(c: char) -> bool {
    c.general_category_group() == GeneralCategoryGroup::Letter
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_in_any_script() {
        for good in [
            "A",
            "Zoë",
            "李明",
            "محمد",
            "प्रिया",
            "bot_2-b",
            "علی\u{200c}رضا",
            "ශ්\u{200d}රියානි",
            &"e\u{301}".repeat(20),
            &"कि".repeat(20),
        ] {
            assert!(Name::parse(good).is_some(), "{good}");
        }
        let tower = format!("a{}", "\u{30d}".repeat(5));
        let bad = [
            "",
            "7up",
            "-",
            "a b",
            "Host",
            "ＨＯＳＴ",
            "a\u{202e}",
            "\u{3164}",
            "a\u{fe0f}",
            "a😀",
            "HОST",
            "НОSТ",
            "\u{13441}",
            "An\u{200d}n",
            "علی\u{200c}",
        ];
        for bad in bad.into_iter().chain([&*tower, &"a".repeat(21)]) {
            assert_eq!(Name::parse(bad), None, "{bad}");
        }
    }

    #[test]
    fn case_and_normal_form_make_no_new_name() {
        for (a, b) in
            [("Zoë", "ZOE\u{308}"), ("Straße", "STRASSE"), ("Ｂｏｂ", "bob"), ("ΟΔΟΣ", "οδος")]
        {
            assert_eq!(fold(a), fold(b));
        }
        assert_ne!(fold("Zoë"), fold("Zoe"));
    }

    fn namesakes(full_name: &str, count: usize) -> Vec<String> {
        let mut names = Vec::new();
        for _ in 0..count {
            let name = Name::for_student(full_name, |name| names.contains(&name.to_string()));
            names.push(name.unwrap().to_string());
        }
        names
    }

    #[test]
    fn the_next_number_is_found_in_few_tries() {
        assert_eq!(namesakes("Ann", 9)[4..], ["Ann5", "Ann6", "Ann7", "Ann8", "Ann9"]);
        let tries = std::cell::Cell::new(0);
        let name = Name::for_student("Ann", |name| {
            tries.set(tries.get() + 1);
            !name.as_str()[3..].parse().is_ok_and(|number: u32| number > 1999)
        });
        assert!(name.unwrap().as_str() == "Ann2000" && tries.get() < 30);
    }

    #[test]
    fn suggestions_leave_out_the_family_name() {
        let three = |full| namesakes(full, 3);
        assert_eq!(three("Ann Marie Lee"), ["Ann", "AnnL", "Ann2"]);
        assert_eq!(three("O'Neil, D'Arcy J."), ["DArcy", "DArcyO", "DArcy2"]);
        for full in ["王小明", "王 小明", "小明 王"] {
            assert_eq!(three(full), ["小明", "小明2", "小明3"]);
        }
        for full in ["Ann Lee, Jr.", "Lee, III, Ann", "Lee, Ann, Sr"] {
            assert_eq!(three(full)[1], "AnnL");
        }
        assert_eq!(three("=1+1")[0], "Student");
        assert_eq!(three("Host Smith")[0], "Student");
    }
}
