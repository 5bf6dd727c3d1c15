//! Takes two fonts from the crates that bundle them, so that the rest of those bundles is not linked.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
    let title = typst_assets::fonts().nth(1).expect("Libertinus Serif Bold is the second font");
    std::fs::write(out.join("title.otf"), title)?;
    std::fs::write(out.join("body.ttf"), oxifont_bundled::NOTO_SANS_REGULAR)
}
