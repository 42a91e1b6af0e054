//! What schools' systems write in their lists. Teaching rwx another system means adding words here.
//!
//! Every word is in lower case, and without spaces, accents or punctuation.

use unicode_normalization::UnicodeNormalization;

pub(crate) const FULL_NAME: &str = "name fullname student pupil learner displayname lastfirst firstlast \
    lastnamefirstname firstnamelastname nombrecompleto nomcomplet nomecompleto vollstandigername \
    eleve etudiant alumno estudiante aluno schuler leerling naam nome namn navn \
    nomedoaluno nombredelalumno namasiswa hovaten nameoriginalname اسمالطالب 姓名 氏名 名前 이름 фио الاسم";
pub(crate) const FIRST_NAME: &str = "first firstname fname givenname forename firstmiddle vorname \
    prenom nombre voornaam fornamn fornavn etunimi imie имя 名";
pub(crate) const LAST_NAME: &str = "last lastname lname surname familyname longname nachname \
    familienname nom nomdefamille nompatronymique apellido sobrenome apelido achternaam cognome \
    efternamn etternavn efternavn sukunimi nazwisko фамилия 姓 apellidopaterno apaterno paterno primerapellido apellido1";
pub(crate) const SECOND_LAST_NAME: &str =
    "apellidomaterno amaterno materno segundoapellido apellido2";
/// Beside a column such as "Surname", a plain "Name" may have the first names. "Student" never does.
pub(crate) const BARE_NAME: &str = "name naam nome namn navn";

/// The best first: a school's own number outlasts that of one of its systems.
pub(crate) const ID: &str = "sisuserid sisid orgdefinedid sid studentid studentnumber studentno studentnum \
    pupilnumber idnumber idno matrikelnummer admissionnumber admissionno localid 学号 identifier id \
    userid sourcedid stateid upn";
/// These stand in for an id only if each student has their own. Siblings may share an address.
pub(crate) const ID_AT_A_PINCH: &str = "email emailaddress mail adresseemail emailadresse correoelectronico \
    username sisloginid loginid login githubusername matricule matricula";

pub(crate) const ROLE: &str = "role usertype type rolle rol ruolo papel roll rola роль";
pub(crate) const STUDENT: &str = "student pupil learner schuler schulerin eleve etudiant etudiante \
    estudiante alumno alumna aluno estudante studente leerling elev";
pub(crate) const NOT_A_STUDENT: &str = "teacher instructor organizer organiser coorganizer ta teachingassistant \
    aide grader observer designer administrator admin staff proctor parent guardian relative";

pub(crate) const STATUS: &str = "status enrollmentstatus enrolmentstatus enableduser enabled active \
    availability statut estado stato";
pub(crate) const NOT_ACTIVE: &str =
    "false no inactive disabled tobedeleted deleted dropped withdrawn left suspended";

/// What stands in place of a name in the row that has each column's maximum.
pub(crate) const MAXIMUM: &str = "pointspossible points maxpoints maximum maxscore outof puntos \
    puntosposibles punkte moglichepunkte pointspossibles pontos punti punten poang";
/// What does so in other rows that are about the columns, or about nobody real.
pub(crate) const NOT_A_NAME: &str = "date duedate totalstudent average classaverage overallaverage \
    sum count mean median studenttest teststudent";
/// A "name" that begins with one of these is a label, such as `Total present` or `Period 2`.
pub(crate) const BEGINS_A_LABEL: &str = "total period class group table";
/// The labels of rows that sum up the marks. "Max" is a name too, so these count only in a block of such rows at the end.
pub(crate) const SUMMARY: &str = "max min minimum mode avg stdev sd highest lowest";
/// A made-up student has this in the name.
pub(crate) const PREVIEW_MARK: &str = "previewuser";

/// These columns say where a student belongs or when they came, and must not get grades.
pub(crate) const NOT_FOR_GRADES: &str = "section sectionname class group role status availability \
    lastaccess institution department integrationid rootaccount";
/// A heading with one of these in it belongs to a column that the school's system works out.
pub(crate) const TOTALS: &str = "coursetotal lastdownloaded totalptsupto calculatedfinalgrade \
    subtotalnumerator subtotaldenominator unpostedcurrent unpostedfinal";
/// Beside a number in a heading, these say that it is the column's maximum.
pub(crate) const POINTS: &str = "max maxpoints maximum pt points marks punkte puntos pontos punti";
/// The heading of a column that has to stay the last.
pub(crate) const END_OF_LINE: &str = "endoflineindicator";
/// The heading of a column of terms in a word list.
pub(crate) const WORDS: &str = "word term vocabulary vocab vocabularyword vocabword spelling \
    spellingword keyword keyterm wordlist headword lemma front wort vokabel begriff palabra \
    vocabulario mot vocabulaire parola palavra woord";
/// The heading of a column of meanings.
pub(crate) const MEANINGS: &str = "definition meaning translation back gloss explanation bedeutung erklarung \
    ubersetzung definicion significado traduccion traduction";
/// The headings of columns that have neither terms nor meanings.
pub(crate) const BESIDE_WORDS: &str = "example sentence examplesentence partofspeech pos tag note article gender \
    pronunciation unit week level";
/// The headings of the two sides of a card, such as "Spanish" and "English". Either side may have the terms.
pub(crate) const SIDES: &str = "question answer english spanish french german italian portuguese dutch swedish \
    norwegian danish finnish polish czech greek turkish arabic hebrew hindi latin russian ukrainian chinese japanese \
    korean deutsch englisch espanol ingles francais anglais italiano portugues svenska suomi en de es fr it";

/// No word in these tables comes near this, whatever its punctuation.
const MAX_HEADING_BYTES: usize = 80;

/// Text in the form that these tables have.
pub(crate) fn plain(text: &str) -> String {
    text.to_lowercase().nfd().filter(|c| c.is_alphanumeric()).nfc().collect()
}

/// Where a table has this cell, or the cell without a word such as "Student" before it.
pub(crate) fn position(table: &str, cell: &str) -> Option<usize> {
    if cell.len() > MAX_HEADING_BYTES {
        return None;
    }
    let cell = plain(cell);
    let prefixes = ["", "student", "students", "pupil", "learner", "legal"];
    let mut forms = prefixes.iter().filter_map(|prefix| cell.strip_prefix(prefix));
    forms.find_map(|form| {
        table.split(' ').position(|known| form == known || form.strip_suffix('s') == Some(known))
    })
}

pub(crate) fn has(table: &str, cell: &str) -> bool {
    position(table, cell).is_some()
}

pub(crate) fn same(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.to_lowercase()
}
