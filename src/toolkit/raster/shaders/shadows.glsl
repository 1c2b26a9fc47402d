// A light has one map or several, and a point uses the first that holds it.
uniform sampler2DArrayShadow u_shadow_maps;
uniform sampler2DArray u_shadow_depths;
uniform mat4 u_map_from_frame[SHADOW_MAPS];
// x: a texel's length where w is 1. Depth is y + z * distance or, in perspective, y + z / distance.
uniform vec4 u_map_scales[SHADOW_MAPS];
uniform float u_shadow_texel;  // as a share of a map's side

struct ShadowLookup {
    vec3 place;    // u, v and depth
    float layer;   // negative if no map holds the point
    float texel;   // its length at the point
    vec2 depth_terms;
};

ShadowLookup find_shadow_map(int first, int count, vec3 point, vec3 lift) {
    ShadowLookup found = ShadowLookup(vec3(0.0), -1.0, 1.0, vec2(0.0, 1.0));
    for (int i = 0; i < 6; ++i) {
        if (i >= count) break;
        int map = first + count - 1 - min(i, count - 1);
        float texel = u_map_scales[map].x * (u_map_from_frame[map] * vec4(point, 1.0)).w;
        vec4 clip = u_map_from_frame[map] * vec4(point + lift * texel, 1.0);
        vec3 place = clip.xyz / clip.w;
        vec2 from_centre = abs(place.xy - 0.5);
        // Only the last map has nothing after it to take over where the filter would run off its side.
        float reach = i == 0 ? 0.5 : SHADOW_INTERIOR;
        if (clip.w > 0.0 && max(from_centre.x, from_centre.y) < reach)
            found = ShadowLookup(place, float(map), texel, u_map_scales[map].yz);
    }
    return found;
}

// Four bilinear comparisons, which cover three texels each way.
float filtered_shadow(vec3 place, float layer) {
    vec4 centre = vec4(place.xy, layer, min(place.z, 1.0));
    vec4 right = vec4(0.5 * u_shadow_texel, 0.0, 0.0, 0.0), up = right.yxzw;
    return 0.25 * (texture(u_shadow_maps, centre - right - up) + texture(u_shadow_maps, centre + right - up) +
                   texture(u_shadow_maps, centre - right + up) + texture(u_shadow_maps, centre + right + up));
}

// Point i of `count` on Vogel's spiral in the unit disc, and its distance from the centre.
vec3 spiral(int i, int count) {
    float radius = sqrt((float(i) + 0.5) / float(count)), angle = float(i) * 2.39996323;
    return radius * vec3(cos(angle), sin(angle), 1.0);
}

// Fernando, "Percentage-closer soft shadows", 2005. Each tap's depth follows a cone as steep as the surface.
float soft_shadow(ShadowLookup at, bool parallel, float radius, float slope) {
    const int SEARCHES = 12, TAPS = 24;
    const float WIDEST = 28.0;
    float a = at.depth_terms.x, b = at.depth_terms.y;
    float receiver = parallel ? (at.place.z - a) / b : b / (at.place.z - a);
    float rise = slope * at.texel * (parallel ? b : -b / (receiver * receiver));
    vec3 per_texel = vec3(u_shadow_texel, u_shadow_texel, -rise);

    float nearest = parallel ? -a / b : max(-b / a, 0.25 * receiver);
    float search = min(radius * (receiver - nearest) / (parallel ? at.texel : at.texel * nearest), WIDEST);
    vec2 blockers = vec2(0.0);
    for (int i = 0; i <= SEARCHES; ++i) {
        vec3 tap = at.place + (i == SEARCHES ? vec3(0.0) : spiral(i, SEARCHES) * search) * per_texel;
        float depth = textureLod(u_shadow_depths, vec3(tap.xy, at.layer), 0.0).r;
        if (depth < min(tap.z, 1.0)) blockers += vec2(depth, 1.0);
    }
    if (blockers.y == 0.0) return filtered_shadow(at.place, at.layer);

    float depth = blockers.x / blockers.y, blocker = parallel ? (depth - a) / b : b / (depth - a);
    float penumbra = clamp(radius * (receiver - blocker) / (parallel ? at.texel : at.texel * blocker), 1.2, WIDEST);
    float lit = 0.0;
    for (int i = 0; i < TAPS; ++i) {
        vec3 tap = at.place + spiral(i, TAPS) * penumbra * per_texel;
        // Sparse taps go between four texels, so that each sees the whole of a translucent caster's pattern.
        if (penumbra > 5.0) tap.xy = round(tap.xy / u_shadow_texel) * u_shadow_texel;
        lit += texture(u_shadow_maps, vec4(tap.xy, at.layer, min(tap.z, 1.0)));
    }
    return lit / float(TAPS);
}

// The point is lifted off its surface by about as much as the filter reaches, so the surface never shadows itself.
float shadow(int light, int kind, int first, int count, bool soft, vec3 point, vec3 normal, vec3 to_light) {
    float cosine = clamp(dot(normal, to_light), 0.0, 1.0), sine = sqrt(1.0 - cosine * cosine);
    ShadowLookup at = find_shadow_map(first, count, point, normal * (0.3 + 1.5 * sine));
    if (at.layer < 0.0) return 1.0;
    if (!soft) return filtered_shadow(at.place, at.layer);
    return soft_shadow(at, kind == DIRECTIONAL, u_light_color[light].w, sine / max(cosine, 0.1));
}
