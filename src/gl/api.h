// OpenGL's types and enumerants.
#pragma once

#include <GL/gl.h>
#include <GL/glext.h>
