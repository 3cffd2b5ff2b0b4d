# Precompiled headers for OpenSceneGraph, which spends most of its build reading them.
function(precompile_osg)
    target_precompile_headers(osg PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<osg/State$<ANGLE-R>>"
        "$<$<COMPILE_LANGUAGE:CXX>:<osg/Camera$<ANGLE-R>>" "$<$<COMPILE_LANGUAGE:CXX>:<osg/Geometry$<ANGLE-R>>")
endfunction()
cmake_language(DEFER CALL precompile_osg)
