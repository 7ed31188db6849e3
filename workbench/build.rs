//! Lists the scripts and styles under `web/`, to be embedded.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn list(folder: &Path, prefix: &str, files: &mut String) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            list(&entry.path(), &format!("{name}/"), files)?;
        } else if name.ends_with(".js") || name.ends_with(".css") {
            _ = writeln!(
                files,
                r#"({name:?}, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", {name:?}))),"#
            );
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=web");
    let mut files = String::new();
    list(Path::new("web"), "", &mut files)?;
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&out).join("web.rs"), format!("&[{files}]"))
}
