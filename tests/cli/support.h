#pragma once

#include <gtest/gtest.h>

#include "rastrum/image.h"
#include "support/scratch_folder.h"
#include "support/shell.h"

namespace rastrum::test {

inline testing::AssertionResult says(const Outcome& outcome, int status, const std::string& text) {
    if (outcome.status == status && outcome.output.find(text) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "status " << outcome.status << ", output: " << outcome.output;
}

inline testing::AssertionResult is_silent(const Outcome& outcome) {
    return outcome.output.empty() ? says(outcome, 0, "") : testing::AssertionFailure() << outcome.output;
}

// A folder that holds box.obj, which is red, 2 wide, 1 high and 4 deep, and centred on the origin.
class Render : public testing::Test {
protected:
    Render() {
        folder.write("in/box.mtl", "newmtl red\nKd 1 0 0\n");
        folder.write("in/box.obj", kBox);
    }

    // A shell's line, run in the folder. In it, `rastrum` is the command.
    Outcome shell(const std::string& line) const {
        script_folder_.write("script", line);
        return run_command("env -C " + in_quotes(folder / ".") + " PATH=" + in_quotes(RASTRUM_BUILD "/bin") +
                           ":\"$PATH\" sh " + in_quotes(script_folder_ / "script"));
    }
    Outcome render(const std::string& arguments) const { return shell("exec rastrum render -s 64x48 " + arguments); }

    Image image(const std::string& name) const { return read_image(folder / name); }
    Image picture(const std::string& options) const {
        EXPECT_TRUE(is_silent(render("in/box.obj -o picture.png " + options))) << options;
        return image("picture.png");
    }

    static constexpr const char* kBox =
        "mtllib box.mtl\no crate\nusemtl red\n"
        "v -1 -.5 -2\nv 1 -.5 -2\nv 1 .5 -2\nv -1 .5 -2\nv -1 -.5 2\nv 1 -.5 2\nv 1 .5 2\nv -1 .5 2\n"
        "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\nf 4 1 5 8\n";

    ScratchFolder folder;

private:
    ScratchFolder script_folder_;
};

}  // namespace rastrum::test
