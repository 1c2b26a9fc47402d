// The OpenGL 3.3 core functions that the renderer calls. They are looked up at run time, so no GL library is linked
// and one process can use two drivers.
#pragma once

#include <GL/glcorearb.h>

// clang-format off
#define RASTRUM_GL_FUNCTIONS(F)                                                                                        \
    F(ActiveTexture, ACTIVETEXTURE) F(AttachShader, ATTACHSHADER) F(BeginQuery, BEGINQUERY)                            \
    F(BindBuffer, BINDBUFFER) F(BindFramebuffer, BINDFRAMEBUFFER) F(BindSampler, BINDSAMPLER)                          \
    F(BindTexture, BINDTEXTURE) F(BindVertexArray, BINDVERTEXARRAY) F(BlendFunc, BLENDFUNC)                            \
    F(BlitFramebuffer, BLITFRAMEBUFFER) F(BufferData, BUFFERDATA) F(CheckFramebufferStatus, CHECKFRAMEBUFFERSTATUS)    \
    F(ClearBufferfv, CLEARBUFFERFV) F(ColorMask, COLORMASK) F(CompileShader, COMPILESHADER)                            \
    F(CreateProgram, CREATEPROGRAM) F(CreateShader, CREATESHADER) F(DeleteBuffers, DELETEBUFFERS)                      \
    F(DeleteFramebuffers, DELETEFRAMEBUFFERS) F(DeleteProgram, DELETEPROGRAM) F(DeleteQueries, DELETEQUERIES)          \
    F(DeleteSamplers, DELETESAMPLERS) F(DeleteShader, DELETESHADER) F(DeleteTextures, DELETETEXTURES)                  \
    F(DeleteVertexArrays, DELETEVERTEXARRAYS) F(DepthFunc, DEPTHFUNC) F(DepthMask, DEPTHMASK) F(Disable, DISABLE)      \
    F(DisableVertexAttribArray, DISABLEVERTEXATTRIBARRAY) F(DrawArrays, DRAWARRAYS)                                    \
    F(DrawArraysInstanced, DRAWARRAYSINSTANCED) F(DrawBuffers, DRAWBUFFERS)                                            \
    F(DrawElementsInstanced, DRAWELEMENTSINSTANCED) F(Enable, ENABLE)                                                  \
    F(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY) F(EndQuery, ENDQUERY)                                          \
    F(FramebufferTexture, FRAMEBUFFERTEXTURE) F(FramebufferTexture2D, FRAMEBUFFERTEXTURE2D)                            \
    F(FramebufferTextureLayer, FRAMEBUFFERTEXTURELAYER) F(FrontFace, FRONTFACE) F(GenBuffers, GENBUFFERS)              \
    F(GenFramebuffers, GENFRAMEBUFFERS) F(GenQueries, GENQUERIES) F(GenSamplers, GENSAMPLERS)                          \
    F(GenTextures, GENTEXTURES) F(GenVertexArrays, GENVERTEXARRAYS) F(GenerateMipmap, GENERATEMIPMAP)                  \
    F(GetError, GETERROR) F(GetIntegerv, GETINTEGERV) F(GetMultisamplefv, GETMULTISAMPLEFV)                            \
    F(GetProgramInfoLog, GETPROGRAMINFOLOG) F(GetProgramiv, GETPROGRAMIV) F(GetQueryObjectuiv, GETQUERYOBJECTUIV)      \
    F(GetShaderInfoLog, GETSHADERINFOLOG) F(GetShaderiv, GETSHADERIV) F(GetString, GETSTRING)                          \
    F(GetStringi, GETSTRINGI) F(GetUniformLocation, GETUNIFORMLOCATION) F(LineWidth, LINEWIDTH)                        \
    F(LinkProgram, LINKPROGRAM) F(PixelStorei, PIXELSTOREI) F(PolygonOffset, POLYGONOFFSET)                            \
    F(ReadBuffer, READBUFFER) F(ReadPixels, READPIXELS) F(SamplerParameteri, SAMPLERPARAMETERI) F(Scissor, SCISSOR)    \
    F(ShaderSource, SHADERSOURCE) F(TexImage2D, TEXIMAGE2D) F(TexImage2DMultisample, TEXIMAGE2DMULTISAMPLE)            \
    F(TexImage3D, TEXIMAGE3D) F(TexParameteri, TEXPARAMETERI) F(Uniform1f, UNIFORM1F) F(Uniform1i, UNIFORM1I)          \
    F(Uniform2fv, UNIFORM2FV) F(Uniform3fv, UNIFORM3FV) F(Uniform4fv, UNIFORM4FV)                                      \
    F(UniformMatrix3fv, UNIFORMMATRIX3FV) F(UniformMatrix4fv, UNIFORMMATRIX4FV) F(UseProgram, USEPROGRAM)              \
    F(VertexAttribDivisor, VERTEXATTRIBDIVISOR) F(VertexAttribPointer, VERTEXATTRIBPOINTER) F(Viewport, VIEWPORT)
// clang-format on

namespace rastrum::raster {

struct GlFunctions {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a declarator.
#define RASTRUM_GL_MEMBER(name, NAME) PFNGL##NAME##PROC name = nullptr;
    RASTRUM_GL_FUNCTIONS(RASTRUM_GL_MEMBER)
#undef RASTRUM_GL_MEMBER
};

// Those of the context that is current on this thread.
inline thread_local const GlFunctions* gl = nullptr;

inline void set_enabled(GLenum capability, bool enabled) { (enabled ? gl->Enable : gl->Disable)(capability); }

}  // namespace rastrum::raster
