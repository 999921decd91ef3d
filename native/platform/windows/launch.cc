#include "platform/windows/launch.h"

#include "platform/windows/win32.h"

namespace pincer {
namespace {

// PROC_THREAD_ATTRIBUTE_JOB_LIST, which MinGW's headers lack. With it, no process is ever outside its job.
constexpr DWORD_PTR kJobListAttribute = 0x2000D;

std::wstring toUtf16(const std::string& text) {
  const int size = static_cast<int>(text.size());
  std::wstring wide(size, 0);
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

// Every argument is a path, and so holds no quote. Only backslashes before the closing one would be read as escapes.
std::string quote(const std::string& path) { return '"' + path + path.substr(path.find_last_not_of('\\') + 1) + '"'; }

std::wstring windowsFolder() {
  wchar_t path[MAX_PATH];
  return {path, GetSystemWindowsDirectoryW(path, MAX_PATH)};
}

class Attributes {
 public:
  explicit Attributes(DWORD count) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, count, 0, &size);
    bytes_.resize(size);
    if (!InitializeProcThreadAttributeList(list(), count, 0, &size))
      failSystemCall("InitializeProcThreadAttributeList");
  }
  Attributes(const Attributes&) = delete;
  ~Attributes() { DeleteProcThreadAttributeList(list()); }

  // `handle` must stay where it is while this exists.
  void set(DWORD_PTR attribute, HANDLE& handle) {
    if (!UpdateProcThreadAttribute(list(), 0, attribute, &handle, sizeof handle, nullptr, nullptr)) {
      failSystemCall("UpdateProcThreadAttribute");
    }
  }
  LPPROC_THREAD_ATTRIBUTE_LIST list() { return reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(bytes_.data()); }

 private:
  std::vector<char> bytes_;
};

}  // namespace

Descriptor launchProcess(const Launch& launch, const Descriptor& input, const Descriptor& job) {
  std::string command = quote(launch.executable);
  for (const std::string& argument : launch.arguments) {
    if (argument.find('"') == argument.npos) command += ' ' + quote(argument);
  }
  // The system's own libraries need this one variable. A second terminator ends the list.
  const std::wstring folder = windowsFolder();
  std::wstring environment = L"SystemRoot=" + folder + L'\0';

  HANDLE inherited = input.get();
  HANDLE jobHandle = job.get();
  SetHandleInformation(inherited, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  Attributes attributes(2);
  attributes.set(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited);
  attributes.set(kJobListAttribute, jobHandle);
  STARTUPINFOEXW startup{};
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
  startup.StartupInfo.hStdInput = inherited;
  startup.lpAttributeList = attributes.list();

  PROCESS_INFORMATION started{};
  const DWORD flags = DETACHED_PROCESS | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  if (!CreateProcessW(toUtf16(launch.executable).c_str(), toUtf16(command).data(), nullptr, nullptr, TRUE, flags,
                      environment.data(), folder.c_str(), &startup.StartupInfo, &started)) {
    failSystemCall("CreateProcess");
  }
  const Descriptor thread(started.hThread);
  return Descriptor(started.hProcess);
}

}  // namespace pincer
