#include "gl/draw/queries.h"

#include "engine/renderer.h"
#include "gl/context.h"

namespace rastrum::gl {
namespace {

constexpr Error kBadQueryTarget{GL_INVALID_ENUM, "target must be SAMPLES_PASSED"};

void end_active_query(Context& context) {
    context.renderer().set_sample_counter(nullptr);
    context.queries->active.reset();
}

}  // namespace

Error apply_gen_queries(Context& context, GLsizei count, GLuint* names) {
    if (count < 0) return kNegativeCountError;
    if (names) context.queries->objects.generate({names, size_t(count)});
    return {};
}

Error apply_delete_queries(Context& context, GLsizei count, const GLuint* names) {
    if (count < 0) return kNegativeCountError;
    for (GLsizei i = 0; names && i < count; ++i) {
        const std::shared_ptr<Query> query = context.queries->objects.remove(names[i]);
        if (query && query == context.queries->active) end_active_query(context);
    }
    return {};
}

GLboolean apply_is_query(Context& context, GLuint name) { return context.queries->objects.find(name) != nullptr; }

Error apply_begin_query(Context& context, GLenum target, GLuint name) {
    if (target != GL_SAMPLES_PASSED) return kBadQueryTarget;
    if (name == 0) return {GL_INVALID_OPERATION, "id is 0"};
    if (context.queries->active) return {GL_INVALID_OPERATION, "a query is already active"};
    auto samples = std::make_shared<engine::SampleCounter>(0);
    std::shared_ptr<Query> query = context.queries->objects.find_or_create(name, name);
    query->samples = samples;
    context.renderer().set_sample_counter(std::move(samples));
    context.queries->active = std::move(query);
    return {};
}

Error apply_end_query(Context& context, GLenum target) {
    if (target != GL_SAMPLES_PASSED) return kBadQueryTarget;
    if (!context.queries->active) return {GL_INVALID_OPERATION, "no query is active"};
    end_active_query(context);
    return {};
}

Error query_query(const Context& context, GLenum target, GLenum name, Answer& answer) {
    if (target != GL_SAMPLES_PASSED) return kBadQueryTarget;
    const std::shared_ptr<Query>& active = context.queries->active;
    switch (name) {
        case GL_CURRENT_QUERY: answer.set(active ? active->name : 0); return {};
        case GL_QUERY_COUNTER_BITS: answer.set(8 * sizeof(engine::SampleCounter)); return {};
        default: return kBadNameError;
    }
}

Error query_query_object(Context& context, GLuint id, GLenum name, Answer& answer) {
    const std::shared_ptr<Query> query = context.queries->objects.find(id);
    if (!query || query == context.queries->active) return {GL_INVALID_OPERATION, "id is not a finished query"};
    if (name != GL_QUERY_RESULT && name != GL_QUERY_RESULT_AVAILABLE) return kBadNameError;
    context.renderer().flush();  // Nothing renders between calls, so waiting would never make it available.
    answer.set(name == GL_QUERY_RESULT ? query->samples->load() : GL_TRUE);
    return {};
}

}  // namespace rastrum::gl
