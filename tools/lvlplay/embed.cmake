# cmake -DFOLDER=... -DOUTPUT=... -P embed.cmake: writes the files at the top of FOLDER as a C++ source.

file(GLOB names LIST_DIRECTORIES false RELATIVE ${FOLDER} ${FOLDER}/*)
file(WRITE ${OUTPUT} "#include \"lvlplay/bundle.hpp\"\n\nusing namespace std::literals;\n\n"
                     "const std::vector<gk::BundledFile> gk::bundled_files{\n")
foreach(name IN LISTS names)
    file(READ ${FOLDER}/${name} bytes HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
    file(APPEND ${OUTPUT} "    {\"${name}\", \"${bytes}\"sv},\n")
endforeach()
file(APPEND ${OUTPUT} "};\n")
