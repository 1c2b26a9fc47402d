// The bytes of a glTF file: buffers, their views, and the accessors that give them a type.
#pragma once

#include <map>

#include "toolkit/model/gltf/json.h"
#include "toolkit/model/input/source.h"
#include "toolkit/support/array.h"

namespace rastrum::model {

// None unless it is a "data:" URI.
std::optional<Source> decode_data_uri(const Json& uri, const std::string& file);

// Arrays as floats, whatever they are stored as. Each is read once, on first use.
class GltfBuffers {
public:
    // `binary` is a GLB's second chunk, or empty.
    GltfBuffers(const Json& root, const Source& file, Source binary);

    Source view(const Json& index);
    const Json& accessor(const Json& index) const { return accessors_[index.index(accessors_.size())]; }
    static size_t width_of(const Json& accessor);
    // The stored number that stands for 1.
    static float unit_of(const Json& accessor);

    // `width` numbers for each element. An accessor of another width throws.
    SharedArray<float> floats(const Json& index, size_t width);
    SharedArray<uint32_t> indices(const Json& index);

    // The buffers' files that have been opened.
    const std::vector<std::string>& files() const { return files_; }

    // Counts what is made, and throws once that is out of all proportion to what has been read.
    void charge(size_t bytes, const Json& cause);

private:
    const Source& buffer(const Json& index);
    Source load_buffer(const Json& buffer);
    Source range(const Json& view);
    Source decompress(const Json& meshopt);

    template <class Number>
    Array<Number> read(const Json& accessor);
    // `where` has a bufferView and a byteOffset, and `type` a componentType.
    template <class Number>
    Array<Number> read_elements(const Json& where, const Json& type, size_t count, size_t width);

    Source file_, binary_;
    std::vector<std::string> files_;
    std::vector<Json> buffers_, views_, accessors_;
    std::map<int, Source> loaded_buffers_, loaded_views_;
    std::map<int, SharedArray<float>> floats_;
    std::map<int, SharedArray<uint32_t>> indices_;
    size_t bytes_read_, bytes_made_ = 0;
};

// The same memory, as vectors.
template <class Vector>
SharedArray<Vector> as_vectors(const SharedArray<float>& numbers) {
    return {{reinterpret_cast<const Vector*>(numbers.data()), numbers.size() * sizeof(float) / sizeof(Vector)},
            std::make_shared<SharedArray<float>>(numbers)};
}

}  // namespace rastrum::model
