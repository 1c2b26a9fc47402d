#include <sys/stat.h>

#include <csignal>

#include "model/support.h"

namespace rastrum::test {
namespace {

class Damage : public Files {
protected:
    ~Damage() override { unsetenv("RASTRUM_HELPERS"); }

    Loaded load_with_helper(const std::string& script) const {
        chmod(write("read-model", "#!/bin/sh\n" + script).c_str(), 0700);
        setenv("RASTRUM_HELPERS", folder.c_str(), 1);
        return load("a.fbx", "anything");
    }
};

TEST_F(Damage, WhatIsNoModelIsNamed) {
    EXPECT_REFUSED("a.glb: it is a Git LFS pointer", load("a.glb", "version https://git-lfs.github.com/spec/v1\n"));
    EXPECT_REFUSED("a.obj: it is a web page", load("a.obj", "<!DOCTYPE html>\n"));
    EXPECT_REFUSED("gone.obj: cannot read it: No such file", Loaded(folder / "gone.obj"));
    EXPECT_REFUSED("it is a folder", Loaded(folder));
    ASSERT_EQ(mkfifo((folder / "pipe.obj").c_str(), 0600), 0);
    EXPECT_REFUSED("not a regular file", Loaded(folder / "pipe.obj"));
    std::filesystem::resize_file(write("huge.stl", ""), size_t{1} << 34);
    EXPECT_REFUSED("the limit is 8589934592", Loaded(folder / "huge.stl"));
}

TEST_F(Damage, AHelpersEndIsOnlyAnError) {
    EXPECT_REFUSED("a.fbx: it is probably damaged: the library that reads it crashed",
                   load_with_helper("kill -KILL $$"));
    EXPECT_REFUSED("takes too long", load_with_helper("kill -PROF $$"));
    EXPECT_REFUSED("no whole answer", load_with_helper("echo nonsense and more of it >&3"));
}

TEST_F(Damage, HelpersServeACallerThatIgnoresItsChildren) {
    const auto before = std::signal(SIGCHLD, SIG_IGN);
    EXPECT_EQ(load("a.off", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n").count(), 1);
    std::signal(SIGCHLD, before);
}

TEST_F(Damage, ChangedFilesGiveASoundSceneOrAnError) {
    Dice dice(7);
    size_t loaded = 0, refused = 0;
    for (const std::filesystem::path name :
         {"OBJ/cube_with_vertexcolors.obj", "OBJ/concave_polygon.obj", "PLY/cube_binary.ply", "PLY/cube_uv.ply",
          "STL/triangle_with_two_solids.stl", "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb",
          "glTF2/simple_skin/simple_skin.gltf"}) {
        const std::string sound = bytes_in(sample_file(name));
        for (int round = 0; round < 100; ++round) {
            std::string bytes = sound;
            const auto anywhere = [&] { return size_t(dice.between(4, double(sound.size()))); };
            bytes[anywhere()] = round % 2 == 0 ? char('0' + anywhere() % 10) : char(anywhere());
            if (round % 5 == 0) bytes.resize(anywhere());
            try {
                for (const Part& part : load(name.filename(), bytes).parts())
                    validate(std::get<PackedMesh>(*part.geometry));
                ++loaded;
            } catch (const FileError& error) {
                EXPECT_EQ(error.file(), folder / name.filename());
                ++refused;
            }
        }
    }
    EXPECT_GT(std::min(loaded, refused), 50);
}

}  // namespace
}  // namespace rastrum::test
