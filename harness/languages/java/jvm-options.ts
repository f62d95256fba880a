/** For every JVM that the grader starts. */
export const JVM_OPTIONS = [
  "-XX:+UseSerialGC",
  "-XX:TieredStopAtLevel=1",
  "-XX:-UsePerfData",
  "-XX:ActiveProcessorCount=1",
  "-Xlog:disable",
  // For the next option, and for `NO_VERIFICATION`.
  "-XX:+UnlockDiagnosticVMOptions",
  // Otherwise each JVM moves the class archives to a random address, and so copies every page of them.
  "-XX:ArchiveRelocationMode=0",
  "-Djava.awt.headless=true",
  "-Dfile.encoding=UTF-8",
  // Outside Linux the JVM asks the system, and a German one would print 1,5 for 1.5.
  "-Duser.language=en",
  "-Duser.country=",
  "-Dline.separator=\n",
];

/** After 15 calls of a `main` that a host keeps, JDK 17 would call it in another way, which a stack trace shows. */
export const STEADY_REFLECTION = "-Dsun.reflect.inflationThreshold=2147483647";

/** A host would verify most classes again in every run. They come straight from the compiler, or from the course's jars. */
export const NO_VERIFICATION = "-XX:-BytecodeVerificationRemote";

/**
 * By default a method is compiled after 200 calls. A JVM that lives for one student then spends a quarter of its time
 * compiling code that will hardly run again. A long loop is still compiled as early as ever.
 */
export const LATE_COMPILATION = [
  "-XX:Tier3InvocationThreshold=1500",
  "-XX:Tier3MinInvocationThreshold=600",
  "-XX:Tier3CompileThreshold=10000",
];
