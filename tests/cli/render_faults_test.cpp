#include <csignal>

#include "cli/support.h"

namespace rastrum::test {
namespace {

TEST_F(Render, HasHelpWhoseLinesFit) {
    const Outcome help = render("--help");
    EXPECT_TRUE(says(help, 0, "rastrum render model.glb -o model.png"));
    EXPECT_TRUE(says(help, 0, "--renderer raster|ray|vector"));
    std::istringstream lines(help.output);
    for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 100U) << line;
}

TEST_F(Render, NamesEachMistakeAndWritesNothing) {
    const std::pair<const char*, const char*> mistakes[] = {
        {"--transparnet", "no option --transparnet; did you mean --transparent?"},
        {"--trans", "did you mean --transparent?"},
        {"-size 5", "did you mean --size?"},
        {"-x", "no option -x"},
        {"--renderer rya", "did you mean ray? It takes raster, ray or vector"},
        {"--quiet=yes", "--quiet takes no value"},
        {"-o", "--output needs a value"},
        {"-o --transparent", "--output needs a value"},
        {"--size 0x5", "a whole number from 1 to 32768"},
        {"--size 32768", "may have 268435456 pixels"},
        {"--zoom 1,5", "with a point, such as 1.5"},
        {"--zoom nan", "--zoom cannot take 'nan'"},
        {"--max-depth 257", "from 0 to 256"},
        {"--frames 5:2", "from 5 to"},
        {"--frames 1 --time 2", "either --time or --frames"},
        {"--camera top --zoom 2", "--zoom is for the camera that frames the scene"},
        {"-b blurple", "needs a colour"},
        {"-o '{nmae}.png'", "did you mean name?"},
        {"-o a.bmp", "a.bmp: the name must end in .png"},
        {"-o a.png --format jpeg", "--format disagrees"},
        {"-o a.jpg --transparent", "a.jpg: JPEG has no alpha"},
        {"-o a.tif -b transparent", "a.tif: CMYK TIFF has no alpha"},
        {"-o a.png -r vector", "writes only SVG"},
        {"-o a.svg -r ray", "only --renderer vector writes SVG"},
        {"--depth a.jpg", "use PNG, EXR or NPY"},
        {"-o in/box.obj/a.png", "Not a directory"},
    };
    for (const auto& [options, message] : mistakes)
        EXPECT_TRUE(says(render(std::string("in/box.obj ") + options), 2, message)) << options;
    EXPECT_TRUE(says(render(""), 2, "needs a model or a scene file"));
    EXPECT_TRUE(says(render("in/box.obj --camera top"), 1, "in/box.obj: there is no camera \"top\""));
    EXPECT_TRUE(says(render("in/box.obj -e sky.hdr"), 1, "sky.hdr"));
    EXPECT_EQ(folder.list(), "in");
}

TEST_F(Render, NamesAMissingTextureOnce) {
    folder.write("in/box.mtl", "newmtl red\nmap_Kd lost.png\n");
    const Outcome outcome = render("in/box.obj -o a.gif --turntable 2");
    EXPECT_TRUE(says(outcome, 0, "warning: in/box.obj: "));
    EXPECT_TRUE(says(outcome, 0, "lost.png"));
    EXPECT_EQ(std::count(outcome.output.begin(), outcome.output.end(), '\n'), 1);
    EXPECT_TRUE(is_silent(render("in/box.obj -o a.png --quiet")));
}

TEST_F(Render, KeepsTheOldFileWhenTheDiskIsFull) {
    folder.write("a.npy", "old");
    EXPECT_TRUE(says(shell("ulimit -f 64; rastrum render in/box.obj -s 128 -r ray -o a.png -o a.npy"), 1,
                     "cannot write a.npy: File too large"));
    EXPECT_EQ(folder.list(), "a.npy in");
    EXPECT_EQ(folder.read("a.npy"), "old");
    EXPECT_TRUE(says(render("in/box.obj -o /dev/full"), 1, "cannot write /dev/full: No space left"));
}

TEST_F(Render, LeavesOnlyWholeFilesWhenInterrupted) {
    const Outcome outcome = shell(
        "(until [ -e out/3.npy ] || ! kill -0 $$; do sleep 0.01; done; kill -INT $$) &\n"
        "exec env --default-signal=INT rastrum render in/box.obj -s 256 --samples 1 --turntable 2000 -o out/%d.npy");
    EXPECT_EQ(outcome.signal, SIGINT) << outcome.output;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "out")) {
        EXPECT_EQ(entry.path().extension(), ".npy");
        EXPECT_EQ(entry.file_size(), 128U + 256 * 256 * 16);
    }
}

TEST_F(Render, WritesToStandardOutputAsItIsRedirected) {
    picture("");
    folder.write("log", "before");
    ASSERT_TRUE(is_silent(render("in/box.obj -o /dev/stdout >> log")));
    EXPECT_EQ(folder.read("log"), "before" + folder.read("picture.png"));
    EXPECT_EQ(render("in/box.obj -o -").output, folder.read("picture.png"));
    EXPECT_TRUE(says(render("in/box.obj -o - -r vector"), 0, "<svg"));
}

// script(1) gives a command a terminal of its own.
std::string on_terminal(const std::string& command) {
    return "TERM=xterm script -qec '" + command + "' /dev/null < /dev/null";
}

TEST_F(Render, SendsNoBytesToATerminal) {
    for (const std::string name : {"-", "/dev/tty"})
        EXPECT_TRUE(says(shell(on_terminal("rastrum render in/box.obj -o " + name)), 2, "would garble the terminal"));
}

TEST_F(Render, ShowsProgressOnlyOnATerminal) {
    // A pipe whose reader comes late makes the work long at no cost.
    const std::string slow = "timeout --foreground 60 rastrum render in/box.obj -s 32 --turntable 3 -o %d.png -o pipe";
    const std::string reader = "rm -f pipe; mkfifo pipe; (sleep 0.6; timeout 60 cat pipe > piped) & ";
    const Outcome shown = shell(reader + on_terminal(slow));
    EXPECT_TRUE(says(shown, 0, "-] 0%  in/box.obj"));
    EXPECT_TRUE(shown.output.ends_with("\r\x1B[K"));
    EXPECT_TRUE(is_silent(shell(reader + slow)));
    EXPECT_EQ(folder.read("piped"), folder.read("0.png") + folder.read("1.png") + folder.read("2.png"));
}

}  // namespace
}  // namespace rastrum::test
