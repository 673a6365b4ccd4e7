add_layer(stepscope_model)
target_link_libraries(stepscope_model
    PUBLIC Qt6::Core Boost::headers Threads::Threads PkgConfig::XXHASH stepscope::recorder
    PRIVATE SQLite3::SQLite3 PkgConfig::ARCHIVE PkgConfig::ISAL PkgConfig::ZSTD nlohmann_json::nlohmann_json simdjson::simdjson)
target_compile_definitions(stepscope_model PUBLIC STEPSCOPE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(stepscope_model PRIVATE ${STANDARD_HEADERS})
