//! The code keeps the shape that `docs/architecture.md` describes.

use walkdir::WalkDir;

/// Each source file's path below `src`, with its code up to any tests.
fn sources() -> impl Iterator<Item = (String, String)> {
    WalkDir::new("src").into_iter().filter_map(|entry| {
        let path = entry.unwrap().into_path().to_str()?.replace('\\', "/");
        let is_code =
            path.ends_with(".rs") && !path.contains("tests") && !path.contains("simulation");
        let text = is_code.then(|| std::fs::read_to_string(&path).unwrap())?;
        Some((path["src/".len()..].into(), text.split("#[cfg(test)]\nmod tests").next()?.into()))
    })
}

/// The paths below `src` that this file imports from, such as `game/protocol/Reply`.
fn imports(path: &str, code: &str) -> Vec<String> {
    let own_module = path.trim_end_matches(".rs").trim_end_matches("/mod");
    let parent = own_module.rsplit_once('/').map_or("", |(parent, _)| parent);
    let statements = code.lines().filter_map(|line| line.split_once("use ")).map(|(_, used)| used);
    let resolved = statements.filter_map(|used| match used.split_once("::")? {
        ("crate", rest) => Some(rest.into()),
        ("super", rest) => Some(format!("{parent}/{rest}")),
        _ => None,
    });
    resolved.map(|used: String| used.replace("::", "/")).collect()
}

#[test]
fn a_module_uses_only_those_below_it_in_the_map() {
    let rows = include_str!("../../docs/architecture.md").lines();
    let map: Vec<_> = rows.filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    let row_of = |path: &str| map.iter().position(|module| path.starts_with(module));
    for (path, code) in sources() {
        let Some(own_row) = row_of(&path) else {
            assert!(
                ["lib.rs", "main.rs", "game/mod.rs", "classroom/mod.rs", "classroom/seam.rs"]
                    .contains(&&*path),
                "{path} is not on the map"
            );
            continue;
        };
        for used in imports(&path, &code) {
            let is_seam = used.starts_with("game/rooms") || used.contains("RoomReply");
            assert!(
                is_seam || row_of(&used).is_none_or(|row| row >= own_row),
                "{path} uses {used}"
            );
        }
    }
}
