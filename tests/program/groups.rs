//! Anyone can make groups, and however many they make, classes go on.

use crate::common::{Client, Home, Server};

/// Makes a group, and starts rounds of a thousand words until that is refused. Returns the founder, the
/// fields of the `GROUP` line, and the refusal.
fn fill_a_group(server: &Server) -> Result<(Client, Vec<String>, String), String> {
    let mut founder = server.client();
    founder.send("GROUP Ann");
    let line = founder.line();
    if !line.starts_with("GROUP") {
        return Err(line);
    }
    for request in ["START DURDLE 8 GAMES 1000", "END"].into_iter().cycle().take(2000) {
        founder.send(request);
        let reply = std::iter::repeat_with(|| founder.line())
            .find(|line| line.starts_with("OK") || line.starts_with("ERR"));
        if let Some(refusal) = reply.filter(|reply| reply.starts_with("ERR")) {
            return Ok((founder, crate::common::fields(&line), refusal));
        }
    }
    panic!("a group grew without limit");
}

const FILE_IS_FULL: &str = "ERR LIMIT - Groups have filled their share of the data file";

/// Fills groups until the refusal is about all groups, and no longer about one.
fn fill_groups(server: &Server, last_refusal: &str) -> Vec<(Client, Vec<String>)> {
    let mut groups = Vec::new();
    while groups.len() < 20 {
        let refusal = fill_a_group(server).map_or_else(
            |refusal| refusal,
            |(founder, fields, refusal)| {
                groups.push((founder, fields));
                refusal
            },
        );
        if refusal.starts_with(last_refusal) {
            return groups;
        }
        assert!(refusal.starts_with("ERR LIMIT - This room has filled its share"), "{refusal}");
    }
    panic!("the groups grew without limit");
}

#[test]
fn all_groups_together_keep_to_a_twentieth_of_the_file_across_restarts() {
    const FLAGS: &str = "--data class.db --max-data 8MiB";
    let home = Home::new();
    let mut server = home.serve(FLAGS);
    let groups: Vec<_> =
        fill_groups(&server, FILE_IS_FULL).into_iter().map(|group| group.1).collect();
    let (mut host, class, _) = server.host();
    host.ask("START DURDLE 8 GAMES 1000", "OK START");
    server.close();
    let class_and_tables = 48 << 10;
    assert!(
        std::fs::metadata(home.path("class.db")).unwrap().len() < (8 << 20) / 20 + class_and_tables
    );

    let server = home.serve(FLAGS);
    let refusal = fill_a_group(&server).map_or_else(|refusal| refusal, |group| group.2);
    assert!(refusal.starts_with(FILE_IS_FULL), "{refusal}");
    server.resume(&groups[0][3]).request(&format!("DELETE {}", groups[0][1]), "OK DELETE");
    let mut founder = server.client();
    founder.ask("GROUP Bo", "GROUP");
    founder.ask("START DURDLE 8 GAMES 1000", "OK START");

    drop(server);
    assert!(home.run("delete --all-groups --data class.db", "").success().contains(" groups."));
    let rooms = home.run("rooms --data class.db", "").success();
    assert!(rooms.lines().count() == 2 && rooms.contains(&class), "{rooms}");
}

#[test]
fn all_groups_together_keep_to_their_share_of_memory() {
    let server = Server::start("");
    let mut groups = fill_groups(&server, "ERR LIMIT - The server has too many groups in use");
    server.host().0.ask("START DURDLE 8 GAMES 1000", "OK START");
    let (founder, fields) = &mut groups[0];
    founder.request(&format!("DELETE {}", fields[1]), "OK DELETE");
    founder.expect("BYE DELETED");
    assert!(fill_a_group(&server).is_ok());
}

#[test]
fn groups_take_no_place_and_no_turn_from_a_class() {
    for limit in ["--max-rooms 1", "--rooms-per-minute 1"] {
        let server = Server::start(limit);
        let mut founder = server.client();
        founder.ask("GROUP Ann", "GROUP");
        server.client().ask("GROUP Bo", "ERR LIMIT");
        server.host();
    }
}

#[test]
fn a_group_from_an_older_version_counts_as_a_group() {
    let home = Home::new();
    home.write("class.db", include_bytes!("../fixtures/format-2/class.db"));
    assert_eq!(home.run("delete --all-groups --data class.db", "").success(), "Deleted 1 group.\n");
    assert_eq!(home.run("rooms --data class.db", "").success().lines().count(), 2);
}
