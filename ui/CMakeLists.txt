find_package(GIF REQUIRED GLOBAL)
zoopraxis_find_qcustomplot()

zoopraxis_sources(sources)
add_library(zoopraxis_ui STATIC ${sources})
set_target_properties(zoopraxis_ui PROPERTIES AUTOMOC ON)
target_compile_options(zoopraxis_ui PRIVATE -O1) # It compiles faster, and its time is spent in Qt.
target_link_libraries(zoopraxis_ui
    PUBLIC zoopraxis_render Qt6::Widgets Qt6::Concurrent QCustomPlotQt6::QCustomPlotQt6
    PRIVATE GIF::GIF Qt6::Svg)
zoopraxis_precompile(zoopraxis_ui <Eigen/Geometry> <QtWidgets> <qcustomplot.h> <filesystem> <stop_token>)
if(WIN32) # Without it, connecting to a signal in QCustomPlot's DLL fails.
    target_compile_definitions(zoopraxis_ui PUBLIC QCUSTOMPLOT_USE_LIBRARY)
endif()
