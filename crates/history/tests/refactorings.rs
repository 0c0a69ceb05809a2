//! Each refactoring of a variable or a method, and what it is to the element's history.

mod support;

use faultlens_history::Kind;
use support::Project;

const NEW: &str = "introduced";

/// A refactoring, a method before and after it, a variable's name afterwards, and its change.
#[rustfmt::skip]
const VARIABLES: &[(&str, &str, &str, &str, &str)] = &[
    ("parameterize", "void f() { int size = 4; grow(size); trim(); }", "void f(int size) { grow(size); trim(); }", "size", "initializer removed"),
    ("parameterize and rename", "void f() { int size = 4; grow(size); trim(); }", "void f(int n) { grow(n); trim(); }", "n", "rename, initializer removed"),
    ("localize", "void f(int size) { grow(size); trim(); }", "void f() { int size = 4; grow(size); trim(); }", "size", "initializer added"),
    ("localize and rename", "void f(int size) { grow(size); trim(); }", "void f() { int n = 4; grow(n); trim(); }", "n", "rename, initializer added"),
    ("localize behind a new parameter", "void f(File file) { open(file); read(file); }", "void f(String path) { File file = new File(path); open(file); read(file); }", "path", NEW),
    ("the same, for the local", "void f(File file) { open(file); read(file); }", "void f(String path) { File file = new File(path); open(file); read(file); }", "file", "initializer added"),
    ("reorder", "void f(int a, long b) { g(a, b); }", "void f(long b, int a) { g(a, b); }", "a", ""),
    ("reorder and rename", "void f(int a, long b) { g(a); h(b); }", "void f(long y, int x) { g(x); h(y); }", "x", "rename"),
    ("rename beside a new argument", "void f(Key key) { put(key); flush(); }", "void f(Key id, int ttl) { put(id, ttl); flush(); }", "id", "rename"),
    ("the same, for the argument", "void f(Key key) { put(key); flush(); }", "void f(Key id, int ttl) { put(id, ttl); flush(); }", "ttl", NEW),
    ("rename an unused parameter beside a new one", "void f(Key key) { flush(); }", "void f(Key id, int ttl) { flush(); }", "id", "rename"),
    ("merge parameters", "void f(int x, int y) { go(x); up(y); }", "void f(Point p) { go(p.x); up(p.y); }", "p", NEW),
    ("split a parameter", "void f(Point p) { go(p.x); up(p.y); }", "void f(int x, int y) { go(x); up(y); }", "x", NEW),
    ("parameterize a field", "void f() { grow(size); }", "void f(int size) { grow(size); }", "size", NEW),
    ("take the rest of the arguments", "void f(int[] all) { g(all); }", "void f(int... all) { g(all); }", "all", "type change"),
    ("extract", "void f() { g(a.b()); }", "void f() { B b = a.b(); g(b); }", "b", NEW),
    ("inline another", "void f() { A a = a(); B b = a.b(); g(b); }", "void f() { B b = a().b(); g(b); }", "b", "initializer change"),
    ("split the declaration", "void f() { A a = make(); g(a); }", "void f() { A a; a = make(); g(a); }", "a", "initializer removed"),
    ("split it and rename", "void f() { A a = make(); g(a); }", "void f() { A b = null; try { b = make(); g(b); } finally { end(); } }", "b", "rename, initializer change"),
    ("narrow the scope", "void f() { A a = make(); if (on) { g(a); } }", "void f() { if (on) { A a = make(); g(a); } }", "a", ""),
    ("try with resources", "void f() { In in = open(); try { g(in); } finally { in.close(); } }", "void f() { try (In in = open()) { g(in); } }", "in", ""),
    ("the same, and rename", "void f() { In in = open(); try { g(in); } finally { in.close(); } }", "void f() { try (In s = open()) { g(s); } }", "s", "rename"),
    ("iterator to for-each", "void f() { Iterator it = all.iterator(); while (it.hasNext()) { A a = (A) it.next(); g(a); } }", "void f() { for (A a : all) { g(a); } }", "a", "initializer change"),
    ("index to for-each", "void f() { for (int i = 0; i < n; i++) { A a = all[i]; g(a); } }", "void f() { for (A each : all) { g(each); } }", "each", "rename, initializer change"),
    ("while to for", "void f() { int i = 0; while (i < n) { g(i); i++; } }", "void f() { for (int i = 0; i < n; i++) { g(i); } }", "i", ""),
    ("rename an item and its call", "void f() { for (String xml : all()) { to.addXml(xml); } }", "void f() { for (String res : all()) { to.addResource(res, reader); } }", "res", "rename"),
    ("rename an item whose uses change", "void f() { for (A a : all) { g(a.id()); } }", "void f() { for (B b : all) { g(b); } }", "b", "rename, type change"),
    ("catch several", "void f() { try { g(); } catch (A e) { log(e); } catch (B e) { log(e); } }", "void f() { try { g(); } catch (A | B e) { log(e); } }", "e", "type change"),
    ("rename an unused error", "void f() { try { g(); } catch (A e) {} }", "void f() { try { g(); } catch (A ignored) {} }", "ignored", "rename"),
    ("anonymous class to lambda", "void f() { on(new Task() { public void run(Event e) { Id id = e.id(); g(id); } }); }", "void f() { on(e -> { Id id = e.id(); g(id); }); }", "id", ""),
    ("the same, for its parameter", "void f() { on(new Task() { public void run(Event e) { Id id = e.id(); g(id); } }); }", "void f() { on(e -> { Id id = e.id(); g(id); }); }", "e", NEW),
    ("lambda to anonymous class", "void f() { on(e -> { Id id = e.id(); g(id); }); }", "void f() { on(new Task() { public void run(Event e) { Id id = e.id(); g(id); } }); }", "id", ""),
    ("rename the anonymous class's base", "void f() { on(new Task() { public void run(Event e) { g(e); } }); }", "void f() { on(new Job() { public void call(Event e) { g(e); } }); }", "e", ""),
    ("rename a lambda's parameter", "void f() { on(e -> g(e)); }", "void f() { on(event -> g(event)); }", "event", "rename"),
    ("cast to pattern", "void f() { if (o instanceof A) { A a = (A) o; g(a); } }", "void f() { if (o instanceof A a) { g(a); } }", "a", "initializer removed"),
    ("invert the condition", "void f() { if (on) { A a = make(); g(a); } else { stop(); } }", "void f() { if (!on) { stop(); return; } A a = make(); g(a); }", "a", ""),
    ("condition to ternary", "void f() { int n; if (on) { n = 1; } else { n = 2; } g(n); }", "void f() { int n = on ? 1 : 2; g(n); }", "n", "initializer added"),
    ("unwrap", "void f() { Optional<A> maybe = in.value(); g(maybe.get()); }", "void f() { A body = in.value().orElse(null); g(body); }", "body", "rename, type change, initializer change"),
    ("cast to another type", "void f() { Id id = (Id) it.next(); }", "void f() { Info info = (Info) it.next(); }", "info", "rename, type change, initializer change"),
    ("one of two declared together", "void f() { int a = 1, b = 2; g(a); h(b); }", "void f() { int a = 1; int c = 2; g(a); h(c); }", "c", "rename"),
    ("rename and retype with its maker", "void f() { StringBuffer buf = new StringBuffer(); buf.append(a); g(buf); }", "void f() { StringBuilder out = new StringBuilder(); out.append(a); g(out); }", "out", "rename, type change, initializer change"),
];

const WORK: &str = "\nstore.open(file);\nstore.read(file);\nstore.check(file);\n";

/// A refactoring, the classes before and after it, and the change to the method with `WORK` in it. Each class is a file.
#[rustfmt::skip]
const METHODS: &[(&str, &[&str], &[&str], &str)] = &[
    ("pull up", &["class A extends B { REST void f() { WORK } }", "class B {}"], &["class A extends B { REST }", "class B { void f() { WORK } }"], "moved"),
    ("push down", &["class A extends B {}", "class B { REST void f() { WORK } }"], &["class A extends B { void f() { WORK } }", "class B { REST abstract void f(); }"], "moved"),
    ("extract a superclass", &["class A { REST private void f() { WORK } }"], &["class A extends B { REST }", "class B { protected void f() { WORK } }"], "moved, modifier change"),
    ("move, and pass the old home", &["class A { REST void f() { WORK } }", "class B {}"], &["class A { REST }", "class B { static void f(A a) { WORK } }"], "moved, parameter change, modifier change"),
    ("move into an inner class", &["class A { REST void f() { WORK } }"], &["class A { REST class In { void f() { WORK } } }"], "moved"),
    ("inner class to the top", &["class A { REST class In { void f() { WORK } } }"], &["class A { REST }", "class In { void f() { WORK } }"], "container change"),
    ("anonymous class to a type", &["class A { REST T t = new T() { void f() { WORK } }; }"], &["class A { REST T t = new In(); class In { void f() { WORK } } }"], "moved"),
    ("merge classes", &["class A { REST }", "class B { void f() { WORK } }"], &["class A { REST void f() { WORK } }"], "moved"),
    ("class to enum", &["class A { REST void f() { WORK } }"], &["enum A { ONE; REST void f() { WORK } }"], ""),
    ("rename a class with its constructor", &["class A { REST A() { WORK } }"], &["class B { REST B() { WORK } }"], "container change"),
    ("rename a class and its one method", &["class A { void f() { WORK } }"], &["class B { void g() { WORK } }"], "rename, moved"),
    ("give an abstract method a body", &["interface A { void f(); }"], &["interface A { default void f() { WORK } }"], "modifier change, body change"),
    ("rename and wrap", &["class A { void f() { WORK } }"], &["class A { void g() { try { WORK } finally { end(); } } }"], "rename, body change"),
    ("rename and grow", &["class A { void f(File file) { WORK } }"], &["class A { void g(File file) { a(); b(1); WORK c(2, 3); d.e(); } }"], "rename, body change"),
    ("replace a lambda", &["class A { void f() { on(() -> { WORK }); } }"], &["class A { void g() { on(new T() { void run() { WORK } }); } }"], "rename, body change"),
];

/// What the second commit did to an element, if the history then goes on to its start.
fn change(project: &Project, path: &str, kind: Kind, name: Option<&str>) -> String {
    let history = project.describe(&project.entries(path, "/*here*/", kind, name));
    let [first, second] = ["1: ", "2: "].map(|it| history.iter().find_map(|step| step.strip_prefix(it)));
    assert_eq!(first.is_none(), second.is_some_and(|it| it.starts_with(NEW)), "{history:?}");
    second.filter(|it| *it != "formatting").unwrap_or_default().to_owned()
}

#[test]
fn variables() {
    let wrong = VARIABLES.iter().filter_map(|&(refactoring, old, new, name, expected)| {
        let [old, new] = [old, new].map(|method| format!("class A {{ /*here*/ {method} }}"));
        let mut project = Project::new("A.java", &old);
        project.write(&[("A.java", Some(&new))]);
        let found = change(&project, "A.java", Kind::Variable, Some(name));
        (found != expected).then(|| format!("{refactoring}: {found}\n"))
    });
    assert_eq!(wrong.collect::<String>(), "");
}

#[test]
fn methods() {
    let file = |class: &&str| {
        let text = class.replace("WORK", WORK).replace("REST", "int one() { return 1; } void two() { stop(); }");
        (format!("{}.java", class.split(' ').nth(1).unwrap()), format!("/*here*/ {text}"))
    };
    let wrong = METHODS.iter().filter_map(|&(refactoring, olds, news, expected)| {
        let mut project = Project::default();
        let [olds, news] = [olds, news].map(|classes| classes.iter().map(file).collect::<Vec<_>>());
        for (gone, files) in [(&Vec::new(), &olds), (&olds, &news)] {
            let edits = gone.iter().map(|it| (&*it.0, None)).chain(files.iter().map(|it| (&*it.0, Some(&*it.1))));
            project.write(&edits.collect::<Vec<_>>());
        }
        let (path, text) = news.iter().find(|it| it.1.contains(WORK)).unwrap();
        let name = ["g", "f", "B"].into_iter().find(|it| text.contains(&format!(" {it}(")));
        let found = change(&project, path, Kind::Method, name);
        (found != expected).then(|| format!("{refactoring}: {found}\n"))
    });
    assert_eq!(wrong.collect::<String>(), "");
}
