# Writes OUTPUT, a C++ file that holds the bytes of FILES, which are named relative to ROOT.
file(WRITE ${OUTPUT} "#include \"core/support/shipped.h\"\nusing namespace std::string_view_literals;\n"
    "std::span<const zoo::ShippedFile> zoo::shippedFiles()\n{\nstatic constexpr ShippedFile files[] = {\n")
foreach(name IN LISTS FILES)
    file(READ "${ROOT}/${name}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    file(APPEND ${OUTPUT} "{\"${name}\", \"${bytes}\"sv},\n")
endforeach()
file(APPEND ${OUTPUT} "};\nreturn files;\n}\n")
