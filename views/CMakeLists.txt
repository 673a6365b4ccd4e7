add_layer(stepscope_views)
set_target_properties(stepscope_views PROPERTIES AUTOMOC ON)
target_link_libraries(stepscope_views PUBLIC stepscope_model Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
target_precompile_headers(stepscope_views PRIVATE ${STANDARD_HEADERS}
    <QAbstractItemModel> <QAction> <QApplication> <QBoxLayout> <QComboBox> <QHeaderView> <QKeyEvent> <QLabel>
    <QLineEdit> <QMenu> <QPainter> <QPainterPath> <QPointer> <QScrollArea> <QScrollBar> <QSettings> <QSplitter>
    <QStyledItemDelegate> <QTimer> <QToolButton> <QToolTip> <QWidget>)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(stepscope_views icons PREFIX /icons BASE ${PROJECT_SOURCE_DIR}/resources/icons FILES ${icons})
