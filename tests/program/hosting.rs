//! Who may open a room. Behind a proxy, a connection from this machine counts as one from elsewhere.

use crate::common::{Home, Server};
use crate::web::{self, Socket};

const PROXIED: &str = "--data class.db --public-url https://rwx.test";

fn printed_password(server: &Server) -> String {
    server.stdout.find("The host password");
    server.stdout.next().unwrap().trim().into()
}

#[test]
fn from_elsewhere_a_class_needs_the_password_that_rwx_keeps_and_a_group_does_not() {
    let home = Home::new();
    // A crash can leave the file empty, and that must not become an empty password.
    home.write("class.db.password", "\n");
    let server = home.serve(PROXIED);
    let password = printed_password(&server);
    let mut client = server.client();
    for request in ["HOST", "HOST wrong", "NEWROOM 7B"] {
        client.ask(request, "ERR BAD_PASSWORD - Add the password that rwx prints");
    }
    client.ask("GROUP Ann", "GROUP");
    server.client().ask(&format!("HOST {}", password.to_lowercase()), "ROOM");

    drop(server);
    let server = home.serve(PROXIED);
    assert_eq!(printed_password(&server), password);
    server.client().ask(&format!("NEWROOM 7B {password}"), "ROOM");
}

#[cfg(unix)]
#[test]
fn only_its_owner_reads_the_password_and_a_server_starts_even_if_it_cannot_keep_one() {
    use std::os::unix::fs::PermissionsExt;
    let server = Server::start(PROXIED);
    let file = std::fs::metadata(server.home.path("class.db.password")).unwrap();
    assert_eq!(file.permissions().mode() & 0o777, 0o600);

    let home = Home::new();
    std::fs::create_dir(home.path("class.db.password")).unwrap();
    let mut server = home.serve(PROXIED);
    server.logs().find("host password not kept");
    server.client().ask("HOST", "ERR BAD_PASSWORD");
    server.client().ask(&format!("HOST {}", printed_password(&server)), "ROOM");
}

#[test]
fn a_flag_opens_hosting_to_anyone() {
    Server::start(&format!("{PROXIED} --anyone-may-host")).host();
    let both = Home::new().run("--anyone-may-host --host-password chalk", "");
    both.fails_saying(&["--anyone-may-host", "--host-password"]);
}

#[test]
fn on_a_network_the_servers_own_machine_needs_no_password_but_another_sites_page_does() {
    let (server, site) = web::start("--web 0.0.0.0:0");
    let site = (std::net::Ipv4Addr::LOCALHOST, site.port()).into();
    server.host();
    for (name, reply) in [("localhost", "ROOM"), ("rebound.test", "ERR BAD_PASSWORD")] {
        let mut page = Socket::open_as(name, site, Some(&format!("http://{name}"))).unwrap();
        page.expect("GAME");
        page.ask("HOST", reply);
    }
}
