use super::dependencies::*;
use super::*;

#[test]
fn a_rule_for_make_is_unescaped() {
    let rule = "main: a.cpp /my\\ code/\\#1$$.h \\\n /lib/빵.h\n\n/lib/빵.h:\n";
    assert_eq!(Dependencies::from_make_rule(rule).read, ["/my code/#1$.h", "/lib/빵.h"].map(PathBuf::from));
}

#[test]
fn a_header_that_is_saved_during_the_build_is_not_trusted() {
    let header = tempfile::NamedTempFile::new().unwrap();
    let dependencies = Dependencies { read: vec![header.path().to_owned()], ..Dependencies::default() };
    assert!(!dependencies.are_unchanged_since(SystemTime::UNIX_EPOCH));
    header.as_file().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert!(dependencies.are_unchanged_since(SystemTime::now()));
}

fn entry(cache: &Cache, key: &str, content: &str) -> PathBuf {
    let fill = |folder: &Path| fs::write(folder.join("main"), content).map_err(|cause| cache.trouble(cause));
    cache.entry(CacheKey::default().with(key), &|| false, fill).unwrap().join("main")
}

#[test]
fn an_entry_is_reused_until_it_is_damaged() {
    let root = tempfile::tempdir().unwrap();
    let cache = Cache { root: root.path().to_owned() };
    let file = entry(&cache, "key", "first");
    assert_eq!(fs::read(entry(&cache, "key", "again")).unwrap(), b"first");
    fs::write(file, "fir5t").unwrap();
    assert_eq!(fs::read(entry(&cache, "key", "healed")).unwrap(), b"healed");
}

#[test]
fn only_long_unused_entries_are_pruned() {
    let root = tempfile::tempdir().unwrap();
    let cache = Cache { root: root.path().to_owned() };
    let [stale, revisited] = ["stale", "revisited"].map(|key| entry(&cache, key, ""));
    for file in [&stale, &revisited] {
        File::create(file.with_file_name(LOCK)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        entry(&cache, "revisited", "");
    }
    entry(&cache, "on the same day", "");
    assert!(stale.exists());
    File::create(root.path().join(PRUNED)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    entry(&cache, "new", "");
    assert_eq!((stale.exists(), revisited.exists()), (false, true));
}
