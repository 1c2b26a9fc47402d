// The handshake with libglvnd's libGLX, the stubs that it asks vendors to supply, and the way errors reach a program.
#include "winsys/exports.h"
#include "winsys/glx/objects.h"

// After our headers, which ask for the extensions' prototypes.
#include <glvnd/libglxabi.h>

namespace rastrum::winsys::glx {
namespace {

const __GLXapiExports* loader;

// An extension's call belongs to the vendor of its screen, of its drawable, or else of the current context.
template <class... Rest>
__GLXvendorInfo* vendor_of(Display* display, int screen, Rest... /*rest*/) {
    return loader->getDynDispatch(display, screen);
}

__GLXvendorInfo* vendor_of(Display* display, GLXDrawable drawable, int /*value*/) {
    return loader->vendorFromDrawable(display, drawable);
}

template <class... Rest>
__GLXvendorInfo* vendor_of(int /*attribute*/, Rest... /*rest*/) {
    return loader->getCurrentDynDispatch();
}

// No two of our extensions' functions have the same signature, so that is enough to tell their stubs apart.
template <class Signature>
struct Stub;

template <class Result, class... Arguments>
struct Stub<Result(Arguments...)> {
    static inline int index = -1;

    static Result call(Arguments... arguments) {
        __GLXvendorInfo* vendor = vendor_of(arguments...);
        const __GLXextFuncPtr function = vendor ? loader->fetchDispatchEntry(vendor, index) : nullptr;
        return function ? reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...) : Result();
    }
};

#define RASTRUM_GLX_STUB(name) named_stub<Stub<decltype(name)>>(#name)

NamedStub find_stub(const GLubyte* name) {
    return find_named(reinterpret_cast<const char*>(name), {
                                                               RASTRUM_GLX_STUB(glXSwapIntervalEXT),
                                                               RASTRUM_GLX_STUB(glXQueryRendererIntegerMESA),
                                                               RASTRUM_GLX_STUB(glXQueryRendererStringMESA),
                                                               RASTRUM_GLX_STUB(glXQueryCurrentRendererIntegerMESA),
                                                               RASTRUM_GLX_STUB(glXQueryCurrentRendererStringMESA),
                                                           });
}

void* get_proc_address(const GLubyte* text) {
    const std::string_view name = reinterpret_cast<const char*>(text);
    if (!name.starts_with("glX")) return find_gl_function(name);
    for (const auto find : {config_function, context_function, drawable_function, font_function, renderer_function})
        if (void* function = find(name)) return function;
    return nullptr;
}

}  // namespace

std::shared_ptr<x11::Connection> connection_to(Display* display) {
    auto connection = x11::Connection::of(display);
    require(connection != nullptr, {BadAlloc});
    return connection;
}

void report(Display* display, const Error& error, int opcode) {
    if (!display || !x11::load_libraries()) return;
    int major_opcode = 0, first_event = 0, first_error = 0;
    x11::lib().XQueryExtension(display, GLX_EXTENSION_NAME, &major_opcode, &first_event, &first_error);
    LockDisplay(display);
    xError message{.type = X_Error,
                   .errorCode = BYTE(error.code + (error.is_glx ? first_error : 0)),
                   .sequenceNumber = CARD16(display->request),
                   .resourceID = CARD32(error.resource),
                   .minorCode = CARD16(opcode),
                   .majorCode = CARD8(major_opcode)};
    x11::lib()._XError(display, &message);
    UnlockDisplay(display);
}

}  // namespace rastrum::winsys::glx

bool rastrum_glx_main(uint32_t version, const void* exports, void* imports) {
    using namespace rastrum::winsys::glx;
    if (GLX_VENDOR_ABI_GET_MAJOR_VERSION(version) != GLX_VENDOR_ABI_MAJOR_VERSION) return false;
    loader = static_cast<const __GLXapiExports*>(exports);
    auto& vendor = *static_cast<__GLXapiImports*>(imports);
    vendor.isScreenSupported = [](Display*, int) -> Bool { return True; };
    vendor.getProcAddress = get_proc_address;
    vendor.getDispatchAddress = [](const GLubyte* name) { return find_stub(name).address; };
    vendor.setDispatchIndex = [](const GLubyte* name, int index) { find_stub(name).set_index(index); };
    return true;
}
