#include "toolkit/model/archive.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>

#include "base/memory.h"
#include "toolkit/support/check.h"

namespace rastrum::model {
namespace {

constexpr size_t kArrayAlignment = 16;

template <class Value>
concept Plain = std::is_trivially_copyable_v<Value>;

// Objects that many parts of a scene point to are sent once, and then by number.
struct SharedObjects {
    std::map<const void*, size_t> numbers;
    std::vector<GeometryPtr> meshes;
    std::vector<TexturePtr> stand_ins;
};

class ReplyWriter : public SharedObjects {
public:
    static constexpr bool kReads = false;

    explicit ReplyWriter(int descriptor) : descriptor_(descriptor) {}

    void bytes(const void* data, size_t size) {
        const std::span<const char> all(static_cast<const char*>(data), size);
        written_ += size;
        if (size < kLeastDirectWrite) return void(pending_.append(all.begin(), all.end()));
        flush();
        write_bytes(descriptor_, all);
    }
    size_t count(size_t value) { return bytes(&value, sizeof value), value; }

    template <class Value>
    void array(const SharedArray<Value>& values) {
        count(values.size());
        bytes(std::array<char, kArrayAlignment>{}.data(), -written_ % kArrayAlignment);
        bytes(values.data(), values.size() * sizeof(Value));
    }

    void flush() { write_bytes(descriptor_, std::exchange(pending_, {})); }

private:
    static constexpr size_t kLeastDirectWrite = 4096;

    int descriptor_;
    size_t written_ = 0;
    std::string pending_;
};

class ReplyReader : public SharedObjects {
public:
    static constexpr bool kReads = true;

    explicit ReplyReader(const SharedArray<char>& reply) : reply_(std::make_shared<SharedArray<char>>(reply)) {}

    void bytes(void* data, size_t size) { std::copy_n(take(size), size, static_cast<char*>(data)); }
    // Of things that follow, so it is no more than there are bytes.
    size_t count(size_t value) {
        bytes(&value, sizeof value);
        check(value <= reply_->size());
        return value;
    }

    template <class Value>
    void array(SharedArray<Value>& values) {
        const size_t size = count(0);
        take(-at_ % kArrayAlignment);
        values = {{reinterpret_cast<const Value*>(take(size * sizeof(Value))), size}, reply_};
    }

    static void check(bool holds) {
        if (!holds) detail::fail({"the program that reads it gave no whole answer"});
    }

private:
    const char* take(size_t size) {
        check(size <= reply_->size() - at_);
        return reply_->data() + std::exchange(at_, at_ + size);
    }

    std::shared_ptr<SharedArray<char>> reply_;
    size_t at_ = 0;
};

template <class Stream>
class Archive : public Stream {
public:
    using Stream::Stream;

    template <class... Values>
    void operator()(Values&... values) {
        (transfer(values), ...);
    }

private:
    template <Plain Value>
    void transfer(Value& value) {
        this->bytes(&value, sizeof value);
    }
    void transfer(std::string& text) {
        text.resize(this->count(text.size()));
        this->bytes(text.data(), text.size());
    }
    template <class Value>
    void transfer(SharedArray<Value>& values) {
        this->array(values);
    }
    template <class Value>
    void transfer(std::vector<Value>& values) {
        values.resize(this->count(values.size()));
        for (Value& value : values) transfer(value);
    }

    // 0 stands for null.
    template <class Pointer>
    void transfer_shared(Pointer& pointer, const std::vector<Pointer>& known) {
        const size_t number = this->count(this->numbers[pointer.get()]);
        ReplyReader::check(number <= known.size());
        if (Stream::kReads && number > 0) pointer = known[number - 1];
    }
    template <class Pointer>
    void remember(const Pointer& pointer, std::vector<Pointer>& known) {
        known.push_back(pointer);
        this->numbers[pointer.get()] = known.size();
    }

    void transfer(Picture& picture) {
        std::string name = picture.stand_in ? picture.stand_in->name : "";
        const std::string text = picture.bytes.text();
        SharedArray<char> encoded(text, nullptr);
        (*this)(name, picture.file, encoded);
        if (Stream::kReads) {
            picture.stand_in = std::make_shared<Texture>(Texture{Image(1, 1), name});
            picture.bytes = Source(name, encoded);
        }
        remember(picture.stand_in, this->stand_ins);
    }
    void transfer(TextureMap& map) {
        transfer_shared(map.texture, this->stand_ins);
        (*this)(map.sampler, map.uv_set, map.transform);
    }
    void transfer(ChannelMap& channel) { (*this)(channel.material, channel.quantity, channel.map); }
    void transfer(Material& m) {
        (*this)(m.name, m.shading, m.color, m.alpha_mode, m.alpha_cutoff, m.double_sided, m.metallic, m.roughness,
                m.specular, m.shininess, m.reflectivity, m.emission, m.transmission, m.ior, m.thin, m.attenuation_color,
                m.attenuation_distance, m.normal_scale, m.bump_height, m.occlusion_strength, m.light_map_intensity,
                m.coat, m.coat_roughness, m.coat_normal_scale);
        for (const auto map : kMaterialMaps) transfer(m.*map);
    }

    void transfer(MorphTarget& target) { (*this)(target.positions, target.normals); }
    void transfer(Part& part) {
        bool is_new = !this->numbers.contains(part.geometry.get());
        (*this)(part.material, is_new);
        if (!is_new) return transfer_shared(part.geometry, this->meshes);
        PackedMesh m = part.geometry ? std::get<PackedMesh>(*part.geometry) : PackedMesh();
        (*this)(m.topology, m.positions, m.indices, m.normals, m.tangents, m.uvs[0], m.uvs[1], m.colors, m.joints,
                m.joint_weights, m.morph_targets, m.crease_angle);
        if (Stream::kReads) part.geometry = share(std::move(m));
        remember(part.geometry, this->meshes);
    }
    void transfer(Node& n) {
        (*this)(n.name, n.parent, n.placement, n.parts, n.light, n.camera, n.skin, n.morph_weights, n.visible);
    }
    void transfer(Skin& skin) { (*this)(skin.joints, skin.inverse_bind_matrices); }
    void transfer(Track& track) { (*this)(track.property, track.index, track.tween, track.times, track.values); }
    void transfer(Animation& animation) { (*this)(animation.name, animation.tracks); }
    void transfer(Model& model) {
        Scene& scene = model.scene;
        (*this)(model.pictures, model.channel_maps, model.warnings, scene.materials, scene.nodes, scene.skins,
                scene.animations, scene.settings.view.up, scene.settings.lighting, scene.files);
    }

    template <class Texel>
    void transfer_texels(Texture& texture, int width, int height) {
        if (Stream::kReads) texture.texels = Grid<Texel>(width, height);
        const std::span<Texel> texels = std::get<Grid<Texel>>(texture.texels).values();
        this->bytes(texels.data(), texels.size_bytes());
    }
    void transfer(Texture& texture) {
        int width = texture.width(), height = texture.height();
        bool is_float = std::holds_alternative<FloatImage>(texture.texels);
        (*this)(width, height, is_float);
        is_float ? transfer_texels<Float4>(texture, width, height) : transfer_texels<Rgba8>(texture, width, height);
    }
};

template <class... Values>
void write_values(int descriptor, Values&... values) {
    if (ftruncate(descriptor, 0) != 0 || lseek(descriptor, 0, SEEK_SET) != 0) detail::fail({"cannot write a reply"});
    Archive<ReplyWriter> archive(descriptor);
    archive(values...);
    archive.flush();
}

template <class Value>
Value read_reply(const SharedArray<char>& reply, Value value) {
    Archive<ReplyReader> archive(reply);
    std::string failure;
    archive(failure);
    if (!failure.empty()) detail::fail({failure});
    archive(value);
    return value;
}

}  // namespace

void write_reply(int descriptor, Model& model) {
    std::string no_failure;
    write_values(descriptor, no_failure, model);
}

void write_reply(int descriptor, Texture& texture) {
    std::string no_failure;
    write_values(descriptor, no_failure, texture);
}

void write_failure(int descriptor, std::string cause) { write_values(descriptor, cause); }

Model read_model_reply(const SharedArray<char>& reply) { return read_reply(reply, Model()); }

Texture read_texture_reply(const SharedArray<char>& reply) { return read_reply(reply, Texture{Image(1, 1)}); }

void write_bytes(int descriptor, std::span<const char> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR)
            detail::fail({"cannot share memory: ", std::generic_category().message(errno)});
        bytes = bytes.subspan(std::max<ssize_t>(count, 0));
    }
}

}  // namespace rastrum::model
