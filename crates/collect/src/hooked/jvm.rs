//! Builds the Java agent, which measures with JaCoCo and listens to JUnit 4 and 5 under any build tool.
//!
//! It is compiled on the spot, with the JDK that the tests need anyway, so the program carries no binary.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Additions, embed, jacoco};
use crate::job::{Job, extended};

const MANIFEST: &str = "Manifest-Version: 1.0\nPremain-Class: faultlens.Agent\nBoot-Class-Path: agent.jar\n";

/// For Maven and plain `java`. Maven takes system properties as its own, so the project's JaCoCo plugin stands down.
pub(super) fn add_to_every_jvm(job: &Job<'_>, additions: &mut Additions) -> anyhow::Result<()> {
    let options = format!(
        "\"-javaagent:{}\" -Djacoco.skip=true -Djunit.jupiter.execution.parallel.enabled=false",
        build_agent(job)?.display()
    );
    additions.variables.push(("JAVA_TOOL_OPTIONS", extended("JAVA_TOOL_OPTIONS", " ", options)));
    Ok(())
}

/// Gradle's daemon outlives the command, and must not keep the agent.
pub(super) fn add_to_gradle(job: &Job<'_>, additions: &mut Additions) -> anyhow::Result<()> {
    build_agent(job)?;
    let [(name, text)] = embed!("java", "init.gradle");
    additions.arguments.extend(["--init-script".into(), job.write(name, text)?.into()]);
    Ok(())
}

fn build_agent(job: &Job<'_>) -> anyhow::Result<PathBuf> {
    let in_home = env::var_os("JAVA_HOME").and_then(|home| which::which(PathBuf::from(home).join("bin/javac")).ok());
    let mut javac = job.command(&[in_home.map_or("javac".into(), OsString::from)])?;
    let (jars, classes) = (jacoco::jars()?, job.folder("classes")?);
    // Java 8's level loads in any JVM that the tests may use. The rest makes javac start sooner.
    javac.args(["-source", "8", "-target", "8", "-nowarn", "-proc:none", "-J-XX:TieredStopAtLevel=1", "-d"]);
    javac.arg(&classes).arg("-classpath").arg(env::join_paths(&jars)?);
    for (name, text) in embed!(
        "java/faultlens",
        "Agent.java",
        "Coverage.java",
        "JUnitEvents.java",
        "Journal.java",
        "Recorder.java",
        "Transformer.java"
    ) {
        javac.arg(job.write(name, text)?);
    }
    let ending = job.run("Preparing JaCoCo", javac)?;
    ensure!(ending.is_success(), "javac cannot build the agent with {}: {}", jars[0].display(), ending.output);

    let paths = [&classes].into_iter().chain(&jars).map(|path| path.display().to_string());
    let settings = [job.root.display().to_string(), job.request.timeout.as_secs().to_string()];
    job.write("agent.txt", settings.into_iter().chain(paths).collect::<Vec<_>>().join("\n"))?;

    let (path, entry) = (job.path("agent.jar"), "faultlens/Agent.class");
    let mut jar = ZipWriter::new(File::create(&path)?);
    for (name, bytes) in [("META-INF/MANIFEST.MF", MANIFEST.into()), (entry, fs::read(classes.join(entry))?)] {
        jar.start_file(name, SimpleFileOptions::default())?;
        jar.write_all(&bytes)?;
    }
    jar.finish()?;
    Ok(path)
}
