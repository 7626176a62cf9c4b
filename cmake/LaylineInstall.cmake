# What is installed, and the Debian package of it. Every installed file finds
# the others by a relative path, so the tree can move.

include(CMakePackageConfigHelpers)

foreach(kind bin lib include data)
  string(TOUPPER ${kind} upper)
  file(RELATIVE_PATH ${kind}dir
    ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_${upper}DIR})
endforeach()
set(configdir ${datadir}/layline)
set(templates ${PROJECT_SOURCE_DIR}/cmake/package)
set(staged ${PROJECT_BINARY_DIR}/package)

# The solver is the one library that is of use outside the plugin.
install(TARGETS Layline LaylineLayout DESTINATION ${libdir})
install(FILES include/layline/CodeLayout.h DESTINATION ${includedir}/layline)
install(DIRECTORY include/layline/Layout DESTINATION ${includedir}/layline)
install(FILES CHANGELOG.md DESTINATION ${datadir}/doc/layline)
install(FILES LICENSE DESTINATION ${datadir}/doc/layline RENAME copyright)

file(RELATIVE_PATH plugin_dir /${configdir} /${libdir})
file(RELATIVE_PATH config_from_bin /${bindir} /${configdir})
layline_add_clang_configs(LaylineInstalledClangConfigs ${staged} ${plugin_dir}
  ${staged} ${config_from_bin} PKGCONFIG)
install(PROGRAMS ${staged}/layline-cc ${staged}/layline-c++ DESTINATION ${bindir})
install(FILES ${staged}/layline.cfg ${staged}/layline-lto.cfg
  DESTINATION ${configdir})

configure_package_config_file(${templates}/LaylineConfig.cmake.in
  ${staged}/LaylineConfig.cmake
  INSTALL_DESTINATION ${libdir}/cmake/Layline
  PATH_VARS configdir includedir libdir)
write_basic_package_version_file(${staged}/LaylineConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES ${staged}/LaylineConfig.cmake ${staged}/LaylineConfigVersion.cmake
  cmake/LaylineEnable.cmake cmake/LaylineEverywhere.cmake cmake/LaylineLLVM.cmake
  DESTINATION ${libdir}/cmake/Layline)

function(layline_install_pkgconfig name link_flags)
  string(REGEX REPLACE "[^/]+" ".." prefix_from_pkgconfig ${libdir}/pkgconfig)
  configure_file(${templates}/layline.pc.in ${staged}/${name}.pc.in @ONLY)
  install(FILES ${staged}/${name}.pc DESTINATION ${libdir}/pkgconfig)
endfunction()
layline_install_pkgconfig(layline "")
# Spelled out, because libtool drops link flags that it does not know.
layline_install_pkgconfig(layline-lto
  [[-fuse-ld=lld -Wl,--load-pass-plugin=${plugin} @CACHE_KEY@]])

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME layline)
set(CPACK_PACKAGE_CONTACT
  "Layline maintainers <maintainers@users.noreply.layline.example>")
set(CPACK_PACKAGE_DESCRIPTION
  "Layline estimates how often each branch is taken, and orders machine code so
that the likely path falls through. Clang loads it with
--config /usr/${configdir}/layline.cfg.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The plugin links no LLVM, so dpkg-shlibdeps cannot see this need.
set(CPACK_DEBIAN_PACKAGE_DEPENDS clang-${LAYLINE_LLVM_MAJOR})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "lld-${LAYLINE_LLVM_MAJOR}, libclang-rt-${LAYLINE_LLVM_MAJOR}-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS llvm-${LAYLINE_LLVM_MAJOR}-dev)
include(CPack)
