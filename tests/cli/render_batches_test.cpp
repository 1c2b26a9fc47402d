#include <sys/xattr.h>

#include "cli/support.h"

namespace rastrum::test {
namespace {

constexpr const char* kFourFrames = " rastrum render in/box.obj -s 32 --turntable 4 -o 'out/{frame:1}.png'";

TEST_F(Render, NumbersFramesInEachWay) {
    ASSERT_TRUE(is_silent(
        render("in/box.obj --turntable 8 --frames 1:4:2 -o out/a.png -o 'out/b{frame:1}.png' -o out/c%03d.png "
               "-o 'out/d##.png' -o 'out/#1 100%done {0AF}.png'")));
    EXPECT_EQ(folder.list("out"),
              "#1 100%done {0AF}_0001.png #1 100%done {0AF}_0003.png a_0001.png a_0003.png b1.png b3.png c001.png "
              "c003.png d01.png d03.png");
    EXPECT_FALSE(image("out/b1.png") == image("out/b3.png"));
    EXPECT_TRUE(picture("--turntable 8 --frames 3") == image("out/b3.png"));
    EXPECT_TRUE(picture("--turntable 8 --fps 2 --time 1.5") == image("out/b3.png"));
}

TEST_F(Render, JoinsFramesInAGifOrAPipe) {
    ASSERT_TRUE(is_silent(render("in/box.obj --turntable 3 -o a.gif -o 'f{frame:1}.png' -o - > all")));
    EXPECT_EQ(folder.read("all"), folder.read("f0.png") + folder.read("f1.png") + folder.read("f2.png"));
    EXPECT_NE(folder.read("a.gif").find("NETSCAPE2.0"), std::string::npos);
    EXPECT_TRUE(says(render("in/box.obj --turntable 3 -o - --format exr"), 2, "a pipe takes one picture"));
    EXPECT_TRUE(says(render("in/box.obj --turntable 3 -o b.gif --fps 60"), 1, "at most 50 frames a second"));
}

TEST_F(Render, GoesOnAfterABadInput) {
    folder.write("in/empty.stl", "");
    folder.write("in/é b.OBJ", kBox);
    const Outcome outcome = render("in/empty.stl in/box.obj in/lost.ply in/é*.OBJ -o out/");
    EXPECT_TRUE(says(outcome, 1, "rastrum: in/empty.stl: it is empty\n"));
    EXPECT_TRUE(says(outcome, 1, "rastrum: in/lost.ply: "));
    EXPECT_TRUE(says(outcome, 1, "2 of 4 inputs failed"));
    EXPECT_EQ(folder.list("out"), "box.png é b.png");
    EXPECT_EQ(folder.read("out/box.png"), folder.read("out/é b.png"));
}

TEST_F(Render, RefusesOutputsThatCollide) {
    folder.write("in/other.obj", kBox);
    EXPECT_TRUE(says(render("in/box.obj in/other.obj -o a.png"), 2, "put {name} in the output's name"));
    EXPECT_TRUE(says(render("in/other.obj in/box.obj in/box.stl -o out/"), 2, "put {name} and {ext}"));
    EXPECT_TRUE(says(render("in/box.obj more/box.obj"), 2, "put {dir} and {name}"));
    EXPECT_TRUE(says(render("in/box.obj -o a.png --depth in/../a.png"), 2, "two outputs have this name"));
    EXPECT_TRUE(says(render("a.obj a1.obj --turntable 12 -o {name}%d.png"), 2, "a10.png: both a.obj and a1.obj"));
    EXPECT_EQ(folder.list(), "in");
    EXPECT_TRUE(is_silent(render("in/box.obj in/other.obj -o '{dir}/{name}.{ext}.png'")));
    EXPECT_EQ(folder.list("in"), "box.mtl box.obj box.obj.png other.obj other.obj.png");
}

TEST_F(Render, NeverReplacesWhatItReads) {
    std::filesystem::create_symlink("in/box.obj", folder / "link.png");
    EXPECT_TRUE(says(render("in/box.obj -o link.png"), 2, "would replace the input in/box.obj"));
    EXPECT_EQ(folder.read("in/box.obj"), kBox);

    write_image(folder / "in/box.png", Image(2, 2));
    folder.write("in/box.mtl", "newmtl red\nmap_Kd box.png\n");
    folder.write("in/box.obj", "mtllib box.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    folder.write("scene.yaml", "nodes:\n  - model: in/box.obj\n");
    EXPECT_TRUE(says(render("in/box.obj -o in/"), 1, "would replace a file that in/box.obj uses"));
    EXPECT_TRUE(says(render("scene.yaml -o in/box.png"), 1, "would replace a file that scene.yaml uses"));
    EXPECT_EQ(image("in/box.png").width(), 2);
}

constexpr const char* kUsesBoxPicture = "nodes: [{box: 1, material: {color_map: box.png}}]";

TEST_F(Render, NeverReplacesATextureOfALaterInputOrOfAnotherShard) {
    folder.write("crate.yaml", kUsesBoxPicture);
    write_image(folder / "box.png", Image(2, 2));
    const std::string batch = "in/box.obj lost.obj crate.yaml -o {name}.png";
    for (const char* shard : {"", " --shard 0/3"})
        EXPECT_TRUE(says(render(batch + shard), 1, "box.png: it would replace a file that crate.yaml uses")) << shard;
    EXPECT_EQ(image("box.png").width(), 2);
    EXPECT_EQ(image("crate.png").width(), 64);
}

TEST_F(Render, ReplacesItsOwnPictureOfAnInputUntilThatIsEdited) {
    folder.write("crate.yaml", kUsesBoxPicture);
    if (setxattr((folder / "crate.yaml").c_str(), "user.test", "", 0, 0) != 0) GTEST_SKIP() << "no extended attributes";
    const std::string batch = "in/box.obj crate.yaml -o {name}.png";
    ASSERT_TRUE(is_silent(render(batch)));
    EXPECT_TRUE(is_silent(render(batch)));
    folder.write("box.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_TRUE(says(render("box.obj crate.yaml -o {name}.png"), 1, "a file that crate.yaml uses"));
    EXPECT_TRUE(says(shell("cp crate.png box.png; rastrum render " + batch), 1, "a file that crate.yaml uses"));
}

TEST_F(Render, DividesFilesAndFramesAmongShards) {
    folder.write("in/b.obj", kBox);
    for (const char* shard : {"0", "1", "2"})
        ASSERT_TRUE(is_silent(render(std::string("in/box.obj in/b.obj --turntable 2 -o '") + shard +
                                     "/{name}%d.png' --shard " + shard + "/3")));
    EXPECT_EQ(folder.list("0") + " | " + folder.list("1") + " | " + folder.list("2"),
              "b1.png box0.png | box1.png | b0.png");
    EXPECT_TRUE(is_silent(render("in/lost.obj in/b.obj --turntable 2 -o 'gifs/{name}.gif' --shard 1/2")));
    EXPECT_EQ(folder.list("gifs"), "b.gif");
    EXPECT_TRUE(says(render("in/box.obj --shard 1/2"), 0, "shard 1/2 has nothing to render"));
    EXPECT_TRUE(says(render("in/box.obj --shard 2/2"), 2, "I from 0 to N-1"));
}

TEST_F(Render, TakesItsShardFromALauncherOnly) {
    const auto frames_under = [&](const std::string& launcher, const std::string& options = "") {
        EXPECT_EQ(shell("rm -rf out; " + launcher + kFourFrames + options).status, 0);
        return folder.list("out");
    };
    EXPECT_EQ(frames_under("env PMI_RANK=1 PMI_SIZE=2"), "1.png 3.png");
    EXPECT_EQ(frames_under("env SLURM_PROCID=2 SLURM_NTASKS=8 SLURM_STEP_NUM_TASKS=3"), "2.png");
    EXPECT_EQ(frames_under("env PMI_RANK=1 PMI_SIZE=2", " --shard 0/4"), "0.png");
    // A batch script, and then a program that was launched and runs the command for its own ends
    EXPECT_EQ(frames_under("env SLURM_PROCID=0 SLURM_NTASKS=8"), "0.png 1.png 2.png 3.png");
    EXPECT_EQ(frames_under("env PMI_RANK=1 PMI_SIZE=2 timeout 60"), "0.png 1.png 2.png 3.png");
    EXPECT_EQ(frames_under("env PMI_RANK=1 PMI_SIZE=2 timeout 60", " --shard auto"), "1.png 3.png");
}

TEST_F(Render, DividesFramesUnderOpenMpi) {
    const std::string mpirun = RASTRUM_MPIRUN
        " --allow-run-as-root --oversubscribe --host localhost:3 --mca plm isolated --mca oob_tcp_if_include lo";
    const std::string rank = " -n 1 rastrum render in/box.obj -s 32 --turntable 4 -o %d.png --depth ";
    const Outcome outcome = shell(mpirun + rank + "a/ :" + rank + "b/ :" + rank + "c/");
    ASSERT_EQ(outcome.status, 0) << outcome.output;
    EXPECT_EQ(folder.list("a") + " | " + folder.list("b") + " | " + folder.list("c"),
              "box_0000.png box_0003.png | box_0001.png | box_0002.png");
    ASSERT_TRUE(is_silent(shell(kFourFrames)));
    for (const std::string frame : {"0.png", "1.png", "2.png", "3.png"})
        EXPECT_EQ(folder.read(frame), folder.read("out/" + frame));
}

}  // namespace
}  // namespace rastrum::test
