//! Tests of the real program that a transcript cannot express.

#[path = "../common/mod.rs"]
mod common;

mod architecture;
mod bot;
mod coach;
mod command_line;
mod data_file;
mod filling;
mod formats;
mod gradebook;
mod grades;
mod groups;
mod homework;
mod hosting;
mod lab;
mod limits;
mod logs;
mod minimal;
mod pretty;
#[cfg(target_os = "linux")]
mod real_clients;
mod rooms;
mod scripts;
mod state;
mod storage;
mod together;
mod web;
mod workbooks;
