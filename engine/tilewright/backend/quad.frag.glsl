// Edges come from the distance to a rounded box, so they are smooth at any size with no texture.

uniform sampler2D atlas;

in vec2 local;
in vec2 texel;
in vec4 tint;
flat in vec2 half_size;
flat in vec4 form;
flat in vec4 limits;

out vec4 color;

void main() {
    if (form.y < 0.0) {
        // Pixel art. The nudge settles a pixel whose middle falls exactly between two texels.
        ivec2 nearest = ivec2(clamp(texel - 0.002, limits.xy, limits.zw));
        color = vec4(tint.rgb, 1.0) * tint.a * texelFetch(atlas, nearest, 0);
        return;
    }
    vec2 beyond = abs(local) - half_size + form.x;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - form.x;
    float cover = form.z > 0.0 ? 1.0 - smoothstep(-form.z, form.z, outside) : clamp(0.5 - outside, 0.0, 1.0);
    if (form.y > 0.0) cover *= clamp(0.5 + outside + form.y, 0.0, 1.0);
    color = vec4(tint.rgb, 1.0) * tint.a * cover;
    if (form.w > 0.0) color *= textureLod(atlas, texel / vec2(textureSize(atlas, 0)), 0.0);
}
