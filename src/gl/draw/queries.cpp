#include "gl/draw/queries.h"

#include <algorithm>
#include <chrono>
#include <optional>

#include "engine/renderer.h"
#include "gl/context.h"
#include "gl/state/enums.h"

namespace rastrum::gl {
namespace {

constexpr Error kBadQueryTarget{GL_INVALID_ENUM, "target is not a kind of query"};

std::optional<Queries::Kind> query_kind(const Context& context, GLenum target) {
    if (context.profile.is_es() && is_one_of(target, GL_SAMPLES_PASSED, GL_PRIMITIVES_GENERATED, GL_TIME_ELAPSED)) {
        return std::nullopt;
    }
    switch (target) {
        case GL_SAMPLES_PASSED:
        case GL_ANY_SAMPLES_PASSED:
        case GL_ANY_SAMPLES_PASSED_CONSERVATIVE: return Queries::kSamples;
        case GL_PRIMITIVES_GENERATED: return Queries::kGenerated;
        case GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN: return Queries::kWritten;
        case GL_TIME_ELAPSED: return Queries::kTime;
        default: return std::nullopt;
    }
}

bool is_boolean_query(GLenum target) {
    return is_one_of(target, GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE);
}

bool is_active_query(const Context& context, const std::shared_ptr<Query>& query) {
    const auto& active = context.queries->active;
    return std::find(active.begin(), active.end(), query) != active.end();
}

uint64_t time_when_rendered(Context& context) {
    context.renderer().flush();
    return timestamp();
}

// Nothing renders between calls, so waiting would never make a result available.
uint64_t query_result(Context& context, const Query& query) {
    if (query_kind(context, query.target) == Queries::kSamples) context.renderer().flush();
    return is_boolean_query(query.target) ? *query.count != 0 : query.count->load();
}

// Whether the name can start a query of that target.
Error check_query_name(const Context& context, GLuint name, GLenum target) {
    if (name == 0) return {GL_INVALID_OPERATION, "id is 0"};
    const std::shared_ptr<Query> query = context.queries->objects.find(name);
    if (!query) {
        const bool needs_generating = !context.profile.is_compatibility() || target == GL_TIMESTAMP;
        return require(!needs_generating || context.queries->objects.contains(name), GL_INVALID_OPERATION,
                       "id is not from glGenQueries");
    }
    if (is_active_query(context, query)) return {GL_INVALID_OPERATION, "the query is active"};
    return require(query->target == target, GL_INVALID_OPERATION, "the query has another target");
}

std::shared_ptr<Query> restart_query(Context& context, GLuint name, GLenum target, uint64_t value) {
    auto count = std::make_shared<engine::SampleCounter>(value);
    std::shared_ptr<Query> query = context.queries->objects.find_or_create(name, name, target);
    query->count = std::move(count);
    return query;
}

void set_active_query(Context& context, Queries::Kind kind, std::shared_ptr<Query> query) {
    engine::Renderer& renderer = context.renderer();
    if (kind == Queries::kSamples) renderer.set_sample_counter(query ? query->count : nullptr);
    if (kind == Queries::kGenerated) context.dirty.set(Dirty::raster);
    context.queries->active[kind] = std::move(query);
}

}  // namespace

uint64_t timestamp() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

Error apply_gen_queries(Context& context, GLsizei count, GLuint* names) {
    if (count < 0) return kNegativeCountError;
    if (names) context.queries->objects.generate({names, size_t(count)});
    return {};
}

Error apply_delete_queries(Context& context, GLsizei count, const GLuint* names) {
    if (count < 0) return kNegativeCountError;
    for (GLsizei i = 0; names && i < count; ++i) {
        const std::shared_ptr<Query> query = context.queries->objects.remove(names[i]);
        for (int kind = 0; query && kind < Queries::kKindCount; ++kind) {
            if (query == context.queries->active[kind]) set_active_query(context, Queries::Kind(kind), nullptr);
        }
    }
    return {};
}

GLboolean apply_is_query(Context& context, GLuint name) { return context.queries->objects.find(name) != nullptr; }

Error apply_begin_query(Context& context, GLenum target, GLuint name) {
    const std::optional<Queries::Kind> kind = query_kind(context, target);
    if (!kind) return kBadQueryTarget;
    if (context.queries->active[*kind]) return {GL_INVALID_OPERATION, "a query of this kind is already active"};
    if (const Error error = check_query_name(context, name, target)) return error;
    if (context.queries->condition && context.queries->condition == context.queries->objects.find(name)) {
        return {GL_INVALID_OPERATION, "the query is the condition of conditional rendering"};
    }
    const uint64_t start = kind == Queries::kTime ? time_when_rendered(context) : 0;
    set_active_query(context, *kind, restart_query(context, name, target, start));
    return {};
}

Error apply_end_query(Context& context, GLenum target) {
    const std::optional<Queries::Kind> kind = query_kind(context, target);
    if (!kind) return kBadQueryTarget;
    const Query* const query = context.queries->active[*kind].get();
    if (!query || query->target != target) return {GL_INVALID_OPERATION, "no query of this target is active"};
    if (kind == Queries::kTime) *query->count = time_when_rendered(context) - *query->count;
    set_active_query(context, *kind, nullptr);
    return {};
}

Error apply_query_counter(Context& context, GLuint name, GLenum target) {
    if (target != GL_TIMESTAMP) return {GL_INVALID_ENUM, "target must be TIMESTAMP"};
    if (const Error error = check_query_name(context, name, target)) return error;
    restart_query(context, name, target, time_when_rendered(context));
    return {};
}

Error query_query(const Context& context, GLenum target, GLenum name, Answer& answer) {
    const std::optional<Queries::Kind> kind = query_kind(context, target);
    if (!kind && (target != GL_TIMESTAMP || context.profile.is_es())) return kBadQueryTarget;
    const Query* const active = kind ? context.queries->active[*kind].get() : nullptr;
    switch (name) {
        case GL_CURRENT_QUERY: answer.set(active && active->target == target ? active->name : 0); return {};
        case GL_QUERY_COUNTER_BITS: answer.set(is_boolean_query(target) ? 1 : 8 * sizeof(uint64_t)); return {};
        default: return kBadNameError;
    }
}

Error query_query_object(Context& context, GLuint id, GLenum name, Answer& answer) {
    const std::shared_ptr<Query> query = context.queries->objects.find(id);
    if (!query || is_active_query(context, query)) return {GL_INVALID_OPERATION, "id is not a finished query"};
    if (name != GL_QUERY_RESULT && name != GL_QUERY_RESULT_AVAILABLE) return kBadNameError;
    const uint64_t result = query_result(context, *query);
    answer.set(name == GL_QUERY_RESULT ? result : GL_TRUE);
    return {};
}

// Every mode waits, so that a picture never depends on what happened to be rendered already.
Error apply_begin_conditional_render(Context& context, GLuint name, GLenum mode) {
    if (context.queries->condition) return {GL_INVALID_OPERATION, "conditional rendering is already active"};
    std::shared_ptr<Query> query = context.queries->objects.find(name);
    if (!query) return {GL_INVALID_VALUE, "id is not a query"};
    if (!is_between(mode, GL_QUERY_WAIT, GL_QUERY_BY_REGION_NO_WAIT))
        return {GL_INVALID_ENUM, "mode is not a way to wait"};
    if (query_kind(context, query->target) != Queries::kSamples || is_active_query(context, query)) {
        return {GL_INVALID_OPERATION, "id is not a finished occlusion query"};
    }
    context.dirty.assign(context.condition_fails, query_result(context, *query) == 0, Dirty::raster);
    context.queries->condition = std::move(query);
    return {};
}

Error apply_end_conditional_render(Context& context) {
    if (!context.queries->condition) return {GL_INVALID_OPERATION, "conditional rendering is not active"};
    context.dirty.assign(context.condition_fails, false, Dirty::raster);
    context.queries->condition = nullptr;
    return {};
}

}  // namespace rastrum::gl
