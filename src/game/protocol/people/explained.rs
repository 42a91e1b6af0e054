//! A hint with its meaning in words, for those who asked for `EASY`.

use std::fmt::{self, Display, Formatter};

use crate::game::protocol::ReplyLine;
use crate::game::protocol::game_texts::texts;
use crate::rules::{Feedback, Rule};

impl Feedback {
    pub(in crate::game::protocol) fn meaning(&self) -> String {
        let Self { hint, mode, .. } = self;
        let counts = texts(mode.kind).marks.map(|mark| hint.as_str().matches(mark).count());
        // Plain Durdle does not say whether a letter stands elsewhere.
        let shows_misplaced = mode.rule != Rule::Plain || !mode.kind.traits().uses_words;
        match counts {
            [0, 0] if shows_misplaced => "None of these is in it.".into(),
            [0, 0] => "None in the right place.".into(),
            [placed, 0] => format!("{placed} in the right place."),
            [0, misplaced] => format!("{misplaced} in the wrong place."),
            [placed, misplaced] => format!("{placed} right, {misplaced} in the wrong place."),
        }
    }
}

impl Display for Feedback {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { hint, is_repeat, on_offer, .. } = self;
        let meaning = self.meaning();
        let usual = format!("{meaning} A win now pays {on_offer}.");
        let texts = match is_repeat {
            true => vec![
                format!("You tried that before. {usual}"),
                format!("A repeat! {usual}"),
                format!("A repeat! {meaning} A win pays {on_offer}."),
            ],
            false => vec![usual],
        };
        ReplyLine::new(format!("HINT {hint}")).saying_what_fits(&texts).fmt(f)
    }
}
