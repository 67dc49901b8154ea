// From linear light to display values, and back, with a gamma of 2.2.
vec4 gamma(vec4 color) { return vec4(pow(abs(color.rgb), vec3(1.0 / 2.2)), color.a); }
vec4 de_gamma(vec4 color) { return vec4(pow(abs(color.rgb), vec3(2.2)), color.a); }
