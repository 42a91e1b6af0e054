// Makes the types that several modules use global, so that no module has to import them. Each is defined in
// the module named here. Only the type checker reads this file, and the server does not serve it.

/** The rows of a `STATUS` reply, by key. A value of `?` has become the empty string. */
type Status = Record<string, string>;

type Child = import("./shared/dom.js").Child;
type Props = import("./shared/dom.js").Props;
type View = import("./shared/dom.js").View;
type Reply = import("./shared/link.js").Reply;
type Team = import("./shared/link.js").Team;
type Common<Field extends string = never> = import("./shared/page.js").Common<Field>;
type LogLine = import("./shared/page.js").LogLine;
type GameField = import("./shared/options.js").GameField;
type Review = import("./shared/review.js").Review;
type StoragePlace = import("./shared/storage.js").StoragePlace;

type Solo = import("./play/solo.js").Solo;
type OwnRound = import("./play/state.js").OwnRound;
type OwnSeat = import("./play/state.js").OwnSeat;
type PlayState = import("./play/state.js").PlayState;

type Setup = import("./host/setup.js").Setup;
type Cell = import("./host/state.js").Cell;
type ClassReading = import("./host/state.js").ClassReading;
type Correction = import("./host/state.js").Correction;
type Debrief = import("./host/state.js").Debrief;
type FileChoice = import("./host/state.js").FileChoice;
type FileRow = import("./host/state.js").FileRow;
type Importing = import("./host/reading.js").Importing;
type ListedWord = import("./host/state.js").ListedWord;
type Outcome = import("./host/reading.js").Outcome;
type GradebookReading = import("./host/state.js").GradebookReading;
type GridCell = import("./host/state.js").GridCell;
type GridRow = import("./host/state.js").GridRow;
type HostState = import("./host/state.js").HostState;
type Place = import("./host/state.js").Place;
type Purpose = import("./host/state.js").Purpose;
type Reading = import("./host/state.js").Reading;
type Room = import("./host/state.js").Room;
type Round = import("./host/state.js").Round;
type Seat = import("./host/state.js").Seat;
type Slip = import("./host/state.js").Slip;
type WordReading = import("./host/state.js").WordReading;
type Work = import("./host/state.js").Work;

type Board = import("./projector/state.js").Board;
type LiveRow = import("./projector/state.js").LiveRow;
type Meaning = import("./shared/meanings.js").Meaning;
type Player = import("./projector/state.js").Player;
type ProjectorState = import("./projector/state.js").ProjectorState;
type Race = import("./projector/state.js").Race;
type Shown = import("./projector/state.js").Shown;
