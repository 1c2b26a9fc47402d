// How a scene becomes a picture. A scene carries the settings that its file asks for, and a caller may change them.
#pragma once

#include <optional>

#include "rastrum/camera.h"
#include "rastrum/colorimetry.h"
#include "rastrum/dither.h"
#include "rastrum/material.h"

namespace rastrum {

enum class RendererKind { raster, ray, vector };

// Where the picture is taken from.
struct View {
    // A camera's node, by name or by its number among the cameras, from 0. Empty: the first, or with none, the framing
    // camera. kFramingCamera: that one in any case.
    std::string camera;
    static constexpr const char* kFramingCamera = "auto";

    Vec3 up{0, 1, 0};
    // Seconds in which any camera goes once round the scene's centre, about `up`; 0 keeps it still.
    double turntable = 0;
    // For a viewer: a rigid move of any camera through the world, and how much a parallel one's picture is enlarged.
    Mat4 camera_move{1};
    double magnification = 1;

    // The framing camera fits the scene in the picture, all through its animation and the turntable. With y up, it is
    // on +z at an azimuth of 0 and on +x at a quarter turn; with z up, on -y and +x. With no angles given, it takes a
    // three-quarter view, or faces a flat scene.
    std::optional<double> azimuth, elevation;
    Camera lens;           // its height and clipping planes are ignored
    double margin = 0.06;  // the share of the picture's half-size that is left clear
    double zoom = 1;
    Vec2 pan{0};  // moves it right and up, in heights of the picture
    // Fits the ball around the scene instead, so that the scale is the same from every side.
    bool fit_ball = false;
    // For a still picture: fits the scene as it is at this time, and not all through its animation.
    std::optional<double> fit_time;
};

enum class Lighting {
    automatic,  // the scene's, or the studio's if it has no light and no environment
    scene,
    studio,
};

enum class DrawStyle {
    shaded,
    edges,        // shaded, with lines over it
    wireframe,    // lines alone, hidden ones too
    hidden_line,  // lines alone, where they can be seen
};

enum class PixelFilter { box, tent, gaussian, mitchell };

enum class ToneMap {
    none,     // clips at white
    neutral,  // Khronos PBR Neutral, which keeps colours as they are up to the highlights
    aces,
    reinhard,
    soft,  // neutral's highlights, without taking off the sheen that only PBR surfaces have
};

// From a result's linear light to stored values, in this order. The backdrop and the layers are not tone mapped.
struct OutputSettings {
    double exposure = 0;  // in stops
    ToneMap tone_map = ToneMap::neutral;
    std::optional<double> gamma;  // none: sRGB's curve
    // With a palette, a count of colours for median cut to choose or of levels for each channel, the picture is cut to
    // those. With none of them, `dither` hides the steps between eight-bit values.
    Palette palette;
    int colors = 0, levels = 0;
    std::optional<DitherStyle> dither;
};

struct RenderSettings {
    RendererKind renderer = RendererKind::raster;
    int width = 1024, height = 768;
    View view;
    std::string animation;  // by name or number; empty: the first; "all"; "none"
    double fps = 24;

    Lighting lighting = Lighting::automatic;
    std::optional<Shading> shading;  // replaces every material's
    bool shadows = true;
    bool transparent = false;  // leaves out the backdrop, and the environment and fog behind the scene

    DrawStyle style = DrawStyle::shaded;
    Color line_color{0.1, 0.1, 0.12};
    double line_width = 1;  // in pixels
    // Lines are drawn on outlines, borders and edges that bend by this or more; 0 draws all. None: as suits the style.
    std::optional<double> edge_angle;
    bool dash_hidden = false;  // the vector renderer draws hidden lines too, as dashes

    int samples = 0;  // the most for each pixel; 0: the renderer's choice
    PixelFilter filter = PixelFilter::gaussian;
    uint64_t seed = 0;
    double tolerance = 0.2;  // pixels by which a mesh may stray from the shape that it stands for
    bool level_of_detail = true;

    // The ray tracer's
    int max_depth = 8;  // of reflection and refraction
    bool path_tracing = false;
    double adaptive_threshold = 0.01;  // a pixel takes no more samples once its error is below this; 0 takes all

    // The images wanted beside the colour
    bool depth = false, normals = false, object_ids = false;

    OutputSettings output;
};

}  // namespace rastrum
