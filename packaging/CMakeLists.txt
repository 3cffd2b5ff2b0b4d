# Everything that the program reads is compiled into it, so an installed tree can be moved anywhere.
include(GNUInstallDirs)

configure_file(zoopraxis.1.in zoopraxis.1 @ONLY)
foreach(source ${CMAKE_CURRENT_BINARY_DIR}/zoopraxis.1 ${PROJECT_SOURCE_DIR}/CHANGELOG.md)
    cmake_path(GET source FILENAME name)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(ARCHIVE_CREATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${name}.gz PATHS ${source}
        FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9 ENCODING OEM) # The raw format refuses any other encoding.
endforeach()

set(docs ${CMAKE_INSTALL_DATADIR}/doc/zoopraxis)
if(WIN32)
    set(docs .) # Beside the program.
endif()
install(TARGETS zoopraxis)
install(FILES zoopraxis.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES zoopraxis.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ../resources/icons/zoopraxis.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/zoopraxis.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/CHANGELOG.md.gz DESTINATION ${docs} RENAME changelog.gz)
install(FILES copyright DESTINATION ${docs})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME manual)
install(FILES ../README.md DESTINATION ${docs})
install(DIRECTORY ../docs DESTINATION ${docs})
# For users to copy and edit.
install(DIRECTORY ../morphologies/ ../resources/bodies/ DESTINATION ${docs}/examples/bodies)
install(DIRECTORY ../resources/lessons DESTINATION ${docs}/examples)
if(TARGET zoopraxis_python)
    install(DIRECTORY ../app/python/examples/ DESTINATION ${docs}/examples/python)
endif()
file(GLOB studies ../resources/studies/*.toml)
install(FILES ${studies} DESTINATION ${docs}/examples/studies)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME zoopraxis)
set(CPACK_PACKAGE_CONTACT "The Zoopraxis authors" CACHE STRING "The package's maintainer, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "lab for watching, evolving and dissecting gaits")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Evolves neural controllers for simulated legged creatures, replays them in 3D,
cuts their sensors, and exports frame strips, videos and tables. It comes with
lessons for the lecture hall, and reruns two papers in evolutionary robotics.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded while it runs, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libegl-mesa0, libgl1-mesa-dri, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, python3-numpy, qt6-wayland")
include(CPack)
