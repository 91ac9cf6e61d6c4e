declare const Idiomorph: typeof import("idiomorph").Idiomorph;
declare const Sortable: typeof import("sortablejs");
