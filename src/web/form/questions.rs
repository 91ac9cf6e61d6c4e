//! Questions that a form asks when what was typed looks like a slip.

use std::borrow::Cow;

use super::{Field, FieldFamily, FormPart, Sent, Status, fingerprint};

/// The part of a form that holds its questions, and the answers that came with it.
#[derive(Clone)]
pub struct Questions {
    answers: FieldFamily<String, Field>,
    /// Those that the handler has put so far.
    pub asked: Vec<Question>,
}

/// One question, as the page shows it.
#[derive(Clone)]
pub struct Question {
    /// Named from the text, so that an answer never carries over to a different question.
    pub field: Field,
    pub text: String,
    /// Empty for something that has only to be seen.
    pub answers: Vec<(&'static str, String)>,
}

impl FormPart for Questions {
    fn decode(_: Cow<'static, str>, sent: &Sent) -> Self {
        Self { answers: FieldFamily::decode("answer-".into(), sent), asked: Vec::new() }
    }

    fn status(&self) -> Status {
        let status = |question: &Question| {
            if question.field.is_sent() { Status::Answered } else { Status::Unanswered }
        };
        self.asked.iter().map(status).max().unwrap_or(Status::Clean)
    }
}

impl Questions {
    /// The answer if it has been given; otherwise the form will ask.
    pub fn ask(
        &mut self,
        text: String,
        answers: Vec<(&'static str, String)>,
    ) -> Option<&'static str> {
        let field = self.answers.of(format!("{:x}", fingerprint(&text)));
        let given = answers.iter().map(|(answer, _)| *answer).find(|answer| field.holds(answer));
        self.asked.push(Question { field, text, answers });
        given
    }

    /// Holds the form up once. Sending it again as it is counts as the answer.
    pub fn point_out(&mut self, text: String) {
        self.ask(text, Vec::new());
    }
}
