#include "common/tool.hpp"

int main(int argc, char** argv) {
    return gk::run_tool(gk::this_tool(), argc, argv);
}
