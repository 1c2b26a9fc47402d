#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "cli/support.h"
#include "support/sandbox.h"

namespace rastrum::test {
namespace {

namespace fs = std::filesystem;

Outcome rastrum(const std::string& arguments, const fs::path& root = RASTRUM_BUILD) {
    return run_command(in_quotes(root / "bin/rastrum") + " " + arguments);
}

constexpr const char* kAskEgl = "wflinfo -p surfaceless_egl -a gl";

// A copy of the command and its libraries, in a folder of the given name.
class MovedBuild {
public:
    explicit MovedBuild(const std::string& name) {
        root = parent_ / name;
        fs::create_directories(root / "bin");
        fs::copy(RASTRUM_BUILD "/bin/rastrum", root / "bin");
        fs::copy(RASTRUM_BUILD "/lib", root / "lib", fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    }

    fs::path root;

private:
    ScratchFolder parent_;
};

TEST(Command, DescribesItself) {
    EXPECT_TRUE(says(rastrum("--version"), 0, "rastrum " RASTRUM_VERSION "\n"));
    EXPECT_TRUE(says(rastrum("--help"), 0, "rastrum run -- glxgears"));
    EXPECT_TRUE(says(rastrum("run --help"), 0, "Usage:"));
}

TEST(CommandDeathTest, SaysWhenExecutableMemoryIsRefused) {
    const auto says_so = [] {
        return refuse_executable_memory() &&
               says(run_command("env -u RASTRUM_ISA " + in_quotes(RASTRUM_BUILD "/bin/rastrum") + " info"), 0,
                    "interpreted");
    };
    EXPECT_EXIT(_exit(says_so() ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST(Command, NamesAMistake) {
    EXPECT_TRUE(says(rastrum(""), 2, "a command is needed"));
    EXPECT_TRUE(says(rastrum("paint"), 2, "no command 'paint'"));
    EXPECT_TRUE(says(rastrum("rendr"), 2, "did you mean render?"));
    EXPECT_TRUE(says(rastrum("run --"), 2, "needs a program"));
    EXPECT_TRUE(says(rastrum("run --fast true"), 2, "no option '--fast'"));
    EXPECT_TRUE(says(rastrum("env now"), 2, "no arguments"));
    EXPECT_TRUE(says(rastrum("info all"), 2, "only --extensions"));
}

TEST(Run, KeepsTheStatusAndTheSignal) {
    EXPECT_EQ(rastrum("run -- sh -c 'exit 42'").status, 42);
    EXPECT_EQ(rastrum("run -- sh -c 'kill -TERM $$'").signal, SIGTERM);
}

TEST(Run, PassesArgumentsAsTheyAre) {
    EXPECT_EQ(rastrum("run printf '[%s]' 'a b' '' -- --help").output, "[a b][][--][--help]");
}

TEST(Run, FailsAsAShellDoes) {
    EXPECT_TRUE(says(rastrum("run -- no-such-program"), 127, "cannot run 'no-such-program'"));
    EXPECT_TRUE(says(rastrum("run -- /dev/null"), 126, "cannot run '/dev/null'"));
}

TEST(Run, PutsItsLibrariesFirstOnce) {
    const std::string run = in_quotes(RASTRUM_BUILD "/bin/rastrum") + " run -- ";
    const std::string libraries = fs::canonical(RASTRUM_BUILD "/lib");
    EXPECT_EQ(run_command("env LD_LIBRARY_PATH=/theirs " + run + run + "printenv LD_LIBRARY_PATH").output,
              libraries + ":/theirs\n");
    EXPECT_EQ(run_command("env LD_LIBRARY_PATH= " + run + "printenv LD_LIBRARY_PATH").output, libraries + "\n");
}

TEST(Run, WorksFromAMovedFolder) {
    const MovedBuild moved("it's a  folder");
    EXPECT_TRUE(says(rastrum(std::string("run -- ") + kAskEgl, moved.root), 0, "renderer string: Rastrum"));
    EXPECT_TRUE(says(rastrum("info", moved.root), 0, "it's a  folder/lib"));
}

TEST(Command, FindsItsProgramsBesideIt) {
    const MovedBuild moved("moved");
    EXPECT_TRUE(says(rastrum("view a.obj", moved.root), 127, "moved/bin/rastrum-view"));
    fs::create_symlink(RASTRUM_BUILD "/bin/rastrum", moved.root / "link");
    EXPECT_TRUE(says(run_command(in_quotes(moved.root / "link") + " render --help"), 0, "Usage: rastrum render"));
}

TEST(Run, RefusesAFolderThatNoSearchPathCanName) {
    EXPECT_TRUE(says(rastrum("run -- true", MovedBuild("a:b").root), 125, "without ':'"));
}

TEST(Run, RefusesToLetAnotherDriverAnswer) {
    for (const char* file :
         {"librastrum_core.so", "libEGL_rastrum.so.0", "libGLX_rastrum.so.0", "libOSMesa.so.8", "rastrum_egl.json"}) {
        const MovedBuild moved("broken");
        fs::remove(moved.root / "lib" / file);
        const std::string command = "env -u LD_LIBRARY_PATH " + in_quotes(moved.root / "bin/rastrum") + " run -- true";
        EXPECT_TRUE(says(run_command(command), 125, file));
    }
}

TEST(Env, IsReadBackByAShell) {
    const MovedBuild moved("it's a  (folder) & more");
    std::ofstream(moved.root / "script") << rastrum("env", moved.root).output << kAskEgl;
    EXPECT_TRUE(says(run_command("sh " + in_quotes(moved.root / "script")), 0, "renderer string: Rastrum"));
}

TEST(Info, ShowsWhatTheEnvironmentChose) {
    const Outcome info =
        run_command("env RASTRUM_THREADS=3 RASTRUM_ISA=portable " + in_quotes(RASTRUM_BUILD "/bin/rastrum") + " info");
    EXPECT_TRUE(says(info, 0, "Renderer:        Rastrum"));
    EXPECT_TRUE(says(info, 0, "Instruction set: portable\n"));
    EXPECT_TRUE(says(info, 0, "Threads:         3\n"));
    EXPECT_TRUE(says(rastrum("info --extensions"), 0, "\nGL_ARB_framebuffer_object\n"));
}

}  // namespace
}  // namespace rastrum::test
