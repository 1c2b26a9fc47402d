#include "gl/debug/output.h"

#include <algorithm>

#include "gl/context.h"

namespace rastrum::gl {
namespace {

bool covers(GLenum pattern, GLenum value) { return pattern == GL_DONT_CARE || pattern == value; }

unsigned severity_bits(GLenum pattern) {
    unsigned bits = 0;
    for (size_t i = 0; i < kDebugSeverities.size(); ++i) bits |= unsigned(covers(pattern, kDebugSeverities[i])) << i;
    return bits;
}

}  // namespace

void DebugFilter::set_all(GLenum source, GLenum type, GLenum severity, bool on) {
    const Severities changed = severity_bits(severity);
    const auto change = [&](Severities& bits) { bits = on ? bits | changed : bits & ~changed; };
    for (const GLenum each_source : kDebugSources) {
        for (const GLenum each_type : kDebugTypes) {
            if (!covers(source, each_source) || !covers(type, each_type)) continue;
            Kind& kind = kinds_[{each_source, each_type}];
            change(kind.usual);
            for (auto& [id, bits] : kind.by_id) change(bits);
        }
    }
}

void DebugFilter::set_one(GLenum source, GLenum type, GLuint id, bool on) {
    kinds_[{source, type}].by_id[id] = on ? severity_bits(GL_DONT_CARE) : 0;
}

bool DebugFilter::passes(const DebugMessage& message) const {
    const Kind untouched;
    const auto found = kinds_.find({message.source, message.type});
    const Kind& kind = found == kinds_.end() ? untouched : found->second;
    const auto own = kind.by_id.find(message.id);
    return ((own == kind.by_id.end() ? kind.usual : own->second) & severity_bits(message.severity)) != 0;
}

void DebugOutput::deliver(DebugMessage message) {
    if (!groups.back().filter.passes(message)) return;
    if (callback) {
        callback(message.source, message.type, message.id, message.severity, GLsizei(message.text.size()),
                 message.text.c_str(), callback_data);
    } else if (log.size() < kMaxLoggedMessages) {
        log.push_back(std::move(message));
    }
}

void send_debug_message(Context& context, DebugMessage message) {
    if (!context.enabled[Capability::debug_output]) return;
    message.text.resize(std::min<size_t>(message.text.size(), kMaxDebugMessageLength - 1));
    context.debug->deliver(std::move(message));
}

bool answer_debug_state(const Context& context, GLenum name, Answer& answer) {
    const std::list<DebugMessage>& log = context.debug->log;
    switch (name) {
        case GL_MAX_DEBUG_MESSAGE_LENGTH: return answer.set(kMaxDebugMessageLength);
        case GL_MAX_DEBUG_LOGGED_MESSAGES: return answer.set(kMaxLoggedMessages);
        case GL_MAX_DEBUG_GROUP_STACK_DEPTH: return answer.set(kMaxDebugGroups);
        case GL_MAX_LABEL_LENGTH: return answer.set(kMaxLabelLength);
        case GL_DEBUG_GROUP_STACK_DEPTH: return answer.set(context.debug->groups.size());
        case GL_DEBUG_LOGGED_MESSAGES: return answer.set(log.size());
        case GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH: return answer.set(log.empty() ? 0 : log.front().text.size() + 1);
        default: return false;
    }
}

}  // namespace rastrum::gl
