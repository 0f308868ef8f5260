#include "fixture.hpp"

namespace {

// One byte a pixel, so that a string shows the layout.
cl_mem import_image(cl_context context, int descriptor, const cl_image_desc* shape, cl_int* code) {
  const cl_mem_properties properties[] = {opaque_fd, static_cast<cl_mem_properties>(descriptor), 0};
  const cl_image_format format{CL_R, CL_UNSIGNED_INT8};
  return clCreateImageWithProperties(context, properties, 0, &format, shape, nullptr, code);
}

}  // namespace

TEST_CASE_METHOD(two_devices, "An image follows its pitches and leaves the padding alone") {
  cl_image_desc shape{};
  shape.image_width = 2;
  std::vector<size_t> region;
  std::string pixels;
  SECTION("1D") {
    shape.image_type = CL_MEM_OBJECT_IMAGE1D;
    region = {2, 1, 1};
    pixels = "ab";
  }
  SECTION("1D array") {
    shape = {CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, 0, 0, 2, 3, 6, 0, 0, {}};
    region = {2, 2, 1};
    pixels = "abgh";
  }
  SECTION("2D without a pitch") {
    shape = {CL_MEM_OBJECT_IMAGE2D, 2, 2, 0, 0, 0, 0, 0, 0, {}};
    region = {2, 2, 1};
    pixels = "abcd";
  }
  SECTION("2D array") {
    shape = {CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, 2, 0, 2, 3, 0, 0, 0, {}};
    region = {2, 2, 2};
    pixels = "abdeghjk";
  }
  SECTION("3D") {
    shape = {CL_MEM_OBJECT_IMAGE3D, 2, 2, 2, 0, 3, 9, 0, 0, {}};
    region = {2, 2, 2};
    pixels = "abdejkmn";
  }
  std::string payload = "abcdefghijklmnopqr";
  const memory_file file{payload};
  cl_mem image = import_image(context, file.duplicate(), &shape, nullptr);
  const size_t origin[3] = {};
  const cl_uint dash[4] = {'-'};
  std::string seen(pixels.size(), '\0');

  run(acquire, image);
  clEnqueueReadImage(queue, image, CL_TRUE, origin, region.data(), 0, 0, seen.data(), 0, nullptr,
                     nullptr);
  clEnqueueFillImage(queue, image, dash, origin, region.data(), 0, nullptr, nullptr);
  run(release, image);

  CHECK(seen == pixels);
  for (const char pixel : pixels) payload[pixel - 'a'] = '-';
  CHECK(file.read() == payload);
  clReleaseMemObject(image);
}

TEST_CASE_METHOD(two_devices, "An image that does not fit its description is an error code") {
  cl_image_desc shape{CL_MEM_OBJECT_IMAGE3D, 2, 2, 2, 0, 0, 0, 0, 0, {}};
  cl_int expected = CL_INVALID_IMAGE_DESCRIPTOR;
  SECTION("row pitch below the width") { shape.image_row_pitch = 1; }
  SECTION("slice pitch below the rows") { shape.image_slice_pitch = 2; }
  SECTION("slice pitch not in whole rows") { shape.image_slice_pitch = 5; }
  SECTION("made from a buffer") { shape.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER; }
  SECTION("rows that overflow") {
    shape.image_row_pitch = SIZE_MAX / 2 + 1;
    expected = CL_INVALID_IMAGE_SIZE;
  }
  SECTION("slices that overflow") {
    shape.image_slice_pitch = SIZE_MAX / 2 + 1;
    expected = CL_INVALID_IMAGE_SIZE;
  }
  SECTION("larger than the file") {
    shape.image_row_pitch = 3;
    expected = CL_INVALID_PROPERTY;
  }
  const memory_file file{"abcdefgh"};
  const int descriptor = file.duplicate();
  cl_int code = CL_SUCCESS;
  CHECK(import_image(context, descriptor, &shape, &code) == nullptr);
  CHECK(code == expected);
  CHECK(import_image(context, descriptor, nullptr, &code) == nullptr);
  CHECK(code == CL_INVALID_IMAGE_DESCRIPTOR);
  close(descriptor);
}
