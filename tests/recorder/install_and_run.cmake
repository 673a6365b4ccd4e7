# Installs the library, builds the example against that copy alone, and checks what the example writes.
function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(expect text pattern)
    if(NOT text MATCHES "${pattern}")
        message(FATAL_ERROR "Expected ${pattern} in:\n${text}")
    endif()
endfunction()

file(REMOVE_RECURSE ${WORK})
run(${CMAKE_COMMAND} --install ${LIBRARY_BUILD} --prefix ${WORK}/prefix --component recorder)
run(${CMAKE_COMMAND} -S ${EXAMPLE} -B ${WORK}/build -G ${GENERATOR} -DCMAKE_PREFIX_PATH=${WORK}/prefix
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_STANDARD=17
    "-DCMAKE_CXX_FLAGS=${FLAGS} -Wall -Wextra -Wpedantic -Werror")
run(${CMAKE_COMMAND} --build ${WORK}/build)
run(${CMAKE_COMMAND} -E env STEPSCOPE_TRACE=${WORK}/trace.json STEPSCOPE_VERBOSE=4
    ${WORK}/build/recorder_example ERROR_FILE ${WORK}/console.log)

file(READ ${WORK}/trace.json trace)
string(JSON type TYPE "${trace}")
expect(${type} "^ARRAY$")
string(REGEX MATCHALL "\"cat\":\"frame\"" frames "${trace}")
list(LENGTH frames frameCount)
expect(${frameCount} "^5$")

file(READ ${WORK}/console.log console)
expect("${console}" "\n\\|-- step time: [^ ]+ 100.00% 5 times in a sequential region\n")
expect("${console}" "\n\\|  \\|  \\|-- gradient time: [^ ]+ [^ ]+ 10 times in a parallel region\n")
