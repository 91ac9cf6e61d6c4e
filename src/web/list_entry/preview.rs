//! The page that shows how a list will be read, before anything is saved.

use askama::Template;
use askama_web::WebTemplate;
use axum::response::{IntoResponse, Response};
use strum::VariantArray;

use super::{
    Confirmation,
    columns::{Columns, role_name},
    lines::{self, Line, Outcome, RowFields},
    owned_pairs,
};
use crate::{
    chess::{Match, Spellings},
    english::{count, list},
    files::class_list::{self, Reading, Role, Table},
    group::{Arrivals, Destination},
    web::{
        buttons,
        chooser::Chooser,
        files::upload::UploadFields,
        form::{EnumField, Field, FieldFamily, Flag, FormPart, Questions, form, shown_again},
        name_entry, paths,
        views::{or_blank, scale_name},
    },
};

form! {
    /// The choices that a preview offers.
    pub struct PreviewForm {
        /// Stands for the layout that the preview showed.
        seen: Field,
        seen_sheet: Field,
        sheet: Field,
        /// The index of the row of headings.
        header: Field<usize>,
        columns as "column-": FieldFamily<usize, EnumField<Role>>,
        /// The rows of the file whose repeated names are other people, as 0.1.0 sent them.
        namesake: Field<usize>,
        rows: RowFields,
        questions: Questions,
        import: Flag,
        /// Goes back to the form that the list came with.
        cancel as "leave-preview": Flag,
    }
}

/// A list as it would be imported.
pub struct Preview {
    form: PreviewForm,
    layout: Columns,
    lines: Vec<Line>,
    /// Why it cannot be imported as it is read.
    fault: Option<String>,
    is_plain: bool,
    /// It is the answer to a Preview button, and not something in the way of another.
    was_asked_for: bool,
    /// Another page follows it, which says who is new and does the importing.
    is_a_step: bool,
    pub(super) arrivals: Arrivals,
}

#[derive(Template, WebTemplate)]
#[template(path = "lists/preview.html")]
struct PreviewTemplate {
    preview: Preview,
    title: String,
    here: String,
    /// The fields of the form that the list came with.
    carried: Vec<(String, String)>,
    chooser: Chooser,
}

impl Preview {
    /// The table as the form's choices leave it, beside those who are at its `destination`.
    pub(super) fn new(
        mut table: Table,
        mut form: PreviewForm,
        destination: &Destination,
        was_asked_for: bool,
    ) -> Self {
        let layout = Columns::choose(&mut table, &mut form);
        let (reading, fault) = match reading(&table) {
            Ok(reading) => (reading, None),
            Err(cause) => (Reading::default(), Some(cause)),
        };
        let is_plain = super::is_only_names(&table, &reading)
            && reading.rows.iter().all(|row| row.problems.is_empty());
        if destination.is_finished {
            let text = "This tournament has finished. Importing can change its standings, prizes \
                        and certificates.";
            form.questions.ask(text.into(), vec![("yes", "Change it all the same".into())]);
        }
        let mut lines = lines::read(reading, &form.rows);
        Spellings::unify(lines.iter_mut().filter_map(Line::taken).map(|it| &mut it.details));
        let ratings = lines.iter_mut().filter_map(|line| line.taken()?.rating.as_mut()).collect();
        let scale = name_entry::settle_scale(&mut form.questions, ratings, destination.scale);
        let (listed, matches) =
            lines::identify(&mut lines, &form.rows, &form.namesake, destination);
        if form.import.is_sent()
            && form.rows.stamped.is_sent()
            && form.seen.holds(&layout.fingerprint)
            && !lines::changes_nobody(&listed, &matches, destination)
        {
            lines::mark_overtaken(&mut lines, &form.rows);
        }
        let is_plain = is_plain && matches.iter().all(|found| *found == Match::New);
        Self {
            fault: fault.or(name_entry::require_admissible(destination, &matches).err()),
            arrivals: Arrivals {
                is_import: true,
                ..destination.arrivals(&listed, &matches, scale)
            },
            form,
            layout,
            lines,
            is_plain,
            was_asked_for,
            is_a_step: false,
        }
    }

    /// The same, worded as a step towards another page.
    pub fn into_step(self) -> Self {
        Self { is_a_step: true, ..self }
    }

    /// The word on the button that confirms it.
    fn verb(&self) -> &'static str {
        if self.is_a_step { "Continue" } else { "Import" }
    }

    /// Every choice that was sent from it, if it has been confirmed.
    pub(super) fn confirmation(&self) -> Confirmation {
        if !self.is_confirmed() {
            return Vec::new();
        }
        let PreviewForm { columns, questions, .. } = &self.form;
        let mut fields = owned_pairs(&self.form);
        fields.extend(columns.sent().flat_map(|(_, role)| owned_pairs(&role)));
        fields.extend(questions.asked.iter().flat_map(|it| owned_pairs(&it.field)));
        for line in &self.lines {
            fields.extend(line.carried.iter().cloned());
            fields.extend(line.question.iter().flat_map(|it| owned_pairs(&it.field)));
        }
        fields
    }

    fn is_settled(&self) -> bool {
        self.fault.is_none() && self.form.is_settled() && !self.lines.iter().any(Line::is_unsettled)
    }

    /// Whether Import was pressed on a page that showed the layout that it sent.
    pub(super) fn is_confirmed(&self) -> bool {
        self.form.import.is_sent() && self.has_been_seen() && self.is_settled()
    }

    fn has_been_seen(&self) -> bool {
        self.form.seen.holds(&self.layout.fingerprint)
    }

    /// Why nothing was imported, and what to do before pressing again.
    fn hold_up(&self) -> &'static str {
        if !self.has_been_seen() {
            "You changed how the list is read. Check it"
        } else if self.lines.iter().any(|line| line.is_overtaken) {
            "Nothing is imported yet, as some rows now come out differently. Check them"
        } else {
            "Nothing is imported yet. Answer the questions and mend the rows that are marked"
        }
    }

    /// Whether it is only names, none of which is here already.
    pub(super) fn has_nothing_to_show(&self) -> bool {
        self.is_plain && self.is_settled()
    }

    /// The page, which is about `title` and posts `form` back to `here`.
    pub fn page(self, title: &str, here: &str, form: &impl FormPart) -> Response {
        let file = UploadFields::file().name;
        let fields = owned_pairs(form).into_iter().filter(|(name, _)| *name != file);
        let people = self.lines.iter().filter_map(|it| Some((it.id, &it.person.as_ref()?.details)));
        let is_refusal = !self.was_asked_for || self.fault.is_some();
        let page = PreviewTemplate {
            title: title.into(),
            here: here.into(),
            carried: fields.collect(),
            chooser: Chooser::new(people),
            preview: self,
        };
        if is_refusal { shown_again(page) } else { page.into_response() }
    }

    /// The rows under their headings, with those that need a look first.
    fn parts(&self) -> Vec<(&'static str, Vec<&Line>)> {
        let (first, rest): (Vec<_>, Vec<_>) = self.lines.iter().partition(|it| it.needs_a_look());
        let heading = if first.is_empty() { "On the list" } else { "The rest of the list" };
        [("To check", first), (heading, rest)].into_iter().filter(|it| !it.1.is_empty()).collect()
    }

    /// Such as "26 new, 1 to update and 2 rows left out".
    fn summary(&self) -> String {
        let tally = |outcome| self.lines.iter().filter(|line| line.outcome == outcome).count();
        let is_flawed = |line: &&Line| line.is_ticked && !line.problems.is_empty();
        let parts = [
            (tally(Outcome::New), if self.is_a_step { "on the list" } else { "new" }),
            (tally(Outcome::FromRoster), "from the roster"),
            (tally(Outcome::Returning), "back from the archive"),
            (tally(Outcome::Updated), "to update"),
            (tally(Outcome::Unchanged), "already here"),
            (tally(Outcome::Repeat), "repeated"),
            (tally(Outcome::Undecided) + self.lines.iter().filter(is_flawed).count(), "to check"),
        ];
        let parts = parts.into_iter().filter(|(number, _)| *number > 0);
        let left_out = Some(tally(Outcome::LeftOut)).filter(|&rows| rows > 0);
        let left_out = left_out.map(|rows| count(rows, "row") + " left out");
        list(parts.map(|(number, words)| format!("{number} {words}")).chain(left_out))
    }

    /// Such as "11 schools, 6 years and 3 labels", among those who would be imported.
    fn details_found(&self) -> String {
        let taken = self.lines.iter().filter(|line| line.is_ticked).flat_map(|line| &line.person);
        let facets = Chooser::new(taken.map(|person| ("", &person.details))).facets;
        list(facets.iter().map(|it| count(it.values.len(), &it.name.to_lowercase())))
    }
}

fn reading(table: &Table) -> Result<Reading, String> {
    match class_list::people(&table.grid, &table.layout) {
        Err(class_list::Error::NoNameColumn) => Err("Choose the column of names.".to_owned()),
        Ok(reading) if reading.rows.is_empty() => {
            Err("There are no rows under the headings.".to_owned())
        }
        reading => reading.map_err(|cause| cause.to_string()),
    }
}
