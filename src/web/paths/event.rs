//! The paths of an event's pages and buttons, for its organisers.

use super::declare::paths;
use crate::{
    chess::{EventId, TournamentId},
    standings::prizes::PrizeId,
    web::tournament::print::event::SheetKind,
};

paths! {
    /// An event, whose first page is its desk.
    Event = event("events", event: EventId) {
        boards: "boards",
        delete: "delete",
        export: "export",
        export_workbook: "export/workbook",
        finish: "finish",
        helper: "helper",
        helper_revoke: "helper/revoke",
        move_player: "move",
        pause: "pause",
        prizes: "prizes",
        prizes_each: "prizes-each",
        projector: "projector",
        register: "register",
        rename: "name",
        results: "results",
        resume: "resume",
        schools_apart: "schools-apart",
        sections: "sections",
        share: "share",
        share_names: "share/names",
        share_revoke: "share/revoke",
        tables: "tables",
        undo: "undo",
    }

    /// A section's name and boards.
    Section = Event.section("sections", section: TournamentId) {
        merge: "merge",
        split: "split",
        take_out: "take-out",
    }

    /// A prize on an event's list, and the form that changes it.
    EventPrize = Event.prize("prizes", prize: PrizeId) {
        move_in_list: "move",
        remove: "remove",
        ruling: "ruling",
    }

    /// One kind of sheet, for every section.
    EventSheet = Event.print("print", sheet: SheetKind) {}
}
