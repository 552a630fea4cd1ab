# Everything that `make` needs besides a C and C++ compiler. scripts/with-deps installs it in .deps.
name: grebe
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake=4.4.4
  - ninja=1.13.2
  - pkg-config=0.29.2
  - libvulkan-headers=1.4.341
  - libvulkan-loader=1.4.341
  - mesa-lavapipe=26.2.3
  # GPU-assisted validation in 1.4.328 and 1.4.341 crashes on ordinary loops.
  - vulkan-validation-layers=1.4.313
  - spirv-headers=1.4.350
  - spirv-tools=2026.2
  - glslang=16.6.0
  - cmocka=2.0.1
  - jansson=2.15.0
  - libpng=1.6.59
  - zlib=1.3.2
  - elfutils=0.194
  - assimp=6.0.5
  - glm=1.0.3
  - vulkan-memory-allocator=3.3.0
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - sdl3=3.4.12
  - glfw=3.5.1
  - imgui=1.92.8
  - xorg-libx11=1.8.13
  - xorg-xorgproto=2025.1
  - meshoptimizer=1.0.1
  - leptonica=1.87.0
