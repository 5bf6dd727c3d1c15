//! A scratch copy of the small project in `fixture/`, and the mistakes of `cases/` to make in it.
//!
//! A case is a list of edits, a line of `---`, and the diagnostics that the edits must give:
//!
//! ```text
//! in FILE        the file that the next edits are in
//! - OLD          its first OLD ...
//! + NEW          ... becomes NEW
//! add FOLDER     copies the files of another folder beside `fixture/`
//! write FILE TEXT, bytes FILE HEX, grow FILE LENGTH, picture FILE WIDTH HEIGHT ALPHA, rename FROM TO, delete FILE
//! ```

use std::fs;
use std::path::{Path, PathBuf};

/// This folder's parent, from whichever package of the workspace the test is in.
pub fn tests_folder() -> PathBuf {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .flat_map(|folder| [folder.join("tests"), folder.join("codegen/tests")]);
    folders
        .into_iter()
        .find(|folder| folder.join("fixture/content").is_dir())
        .expect("the fixture is in the workspace")
}

pub struct Project {
    pub root: PathBuf,
}

impl Project {
    /// A fresh copy of the fixture, in a folder of this name that stays for inspection.
    pub fn new(name: &str) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("projects").join(name);
        _ = fs::remove_dir_all(&root);
        copy_folder(&tests_folder().join("fixture"), &root);
        Self { root }
    }

    /// Makes the edits of the named case.
    pub fn make_mistake(&self, case: &str) {
        let text = fs::read_to_string(tests_folder().join(format!("cases/{case}.txt")))
            .expect("the case exists");
        self.edit(text.split_once("---\n").expect("a case has a line of ---").0);
    }

    pub fn edit(&self, edits: &str) {
        let (mut file, mut old) = (PathBuf::new(), "");
        for line in edits.lines() {
            let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
            let (name, argument) = rest.split_once(' ').unwrap_or((rest, ""));
            let path = self.root.join(name);
            let numbers =
                || argument.split(' ').map(|number| number.parse().unwrap()).collect::<Vec<u32>>();
            match verb {
                "in" => file = path,
                "-" => old = rest,
                "+" => {
                    let text = fs::read_to_string(&file).unwrap();
                    assert!(text.contains(old), "{} has no {old}", file.display());
                    fs::write(&file, text.replacen(old, rest, 1)).unwrap();
                }
                "write" => fs::write(path, argument).unwrap(),
                "bytes" => {
                    let bytes = (0..argument.len())
                        .step_by(2)
                        .map(|at| u8::from_str_radix(&argument[at..at + 2], 16).unwrap());
                    fs::write(path, bytes.collect::<Vec<_>>()).unwrap();
                }
                "grow" => fs::File::options()
                    .write(true)
                    .open(path)
                    .unwrap()
                    .set_len(numbers()[0].into())
                    .unwrap(),
                "picture" => {
                    let [width, height, alpha] = numbers()[..] else {
                        panic!("picture FILE WIDTH HEIGHT ALPHA")
                    };
                    image::RgbaImage::from_pixel(
                        width,
                        height,
                        image::Rgba([90, 90, 90, alpha as u8]),
                    )
                    .save(path)
                    .unwrap();
                }
                "add" => copy_folder(&tests_folder().join(name), &self.root),
                "rename" => fs::rename(path, self.root.join(argument)).unwrap(),
                "delete" => fs::remove_file(path).unwrap(),
                _ => panic!("unknown edit: {line}"),
            }
        }
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to);
            continue;
        }
        fs::write(&to, fs::read(&from).unwrap()).unwrap();
        // A picture keeps its time, so that its measurements stay cached from one copy to the next.
        if from.extension().is_some_and(|ending| ending == "png") {
            fs::File::options()
                .write(true)
                .open(to)
                .unwrap()
                .set_modified(entry.metadata().unwrap().modified().unwrap())
                .unwrap();
        }
    }
}
