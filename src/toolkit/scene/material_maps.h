#pragma once

#include <array>

#include "rastrum/material.h"

namespace rastrum {

inline constexpr std::array kMaterialMaps{
    &Material::color_map,    &Material::metallic_roughness_map, &Material::specular_map,
    &Material::emission_map, &Material::transmission_map,       &Material::normal_map,
    &Material::bump_map,     &Material::occlusion_map,          &Material::light_map};

}  // namespace rastrum
