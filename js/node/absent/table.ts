// The features of Node that tickloop leaves out, and whose names can still be imported.
// tests/builtins/test_absent.py holds this and the list in docs/builtins.md together.

const INSPECTOR = `Session open waitForDebugger NetworkResources.put
  Network.dataReceived Network.dataSent Network.loadingFailed Network.loadingFinished Network.requestWillBeSent
  Network.responseReceived Network.webSocketClosed Network.webSocketCreated Network.webSocketHandshakeResponseReceived
  DOMStorage.domStorageItemAdded DOMStorage.domStorageItemRemoved DOMStorage.domStorageItemUpdated
  DOMStorage.domStorageItemsCleared DOMStorage.registerStorage
  console.assert console.clear console.count console.countReset console.debug console.dir console.dirxml console.error
  console.group console.groupCollapsed console.groupEnd console.info console.log console.profile console.profileEnd
  console.table console.time console.timeEnd console.timeLog console.timeStamp console.trace console.warn`;

const DNS_QUERIES = `Resolver getServers setServers resolve resolve4 resolve6 resolveAny resolveCaa resolveCname
  resolveMx resolveNaptr resolveNs resolvePtr resolveSoa resolveSrv resolveTlsa resolveTxt reverse`;

/** The functions and classes of each module, separated by spaces. A dot leads into an object or class that it exports. */
export const ABSENT = {
  async_hooks: "createHook executionAsyncResource",
  cluster: "Worker disconnect fork setupMaster setupPrimary",
  crypto: `Certificate Cipheriv Decipheriv DiffieHellman DiffieHellmanGroup ECDH Sign Verify X509Certificate argon2
    argon2Sync checkPrime checkPrimeSync createCipheriv createDecipheriv createDiffieHellman createDiffieHellmanGroup
    createECDH createMac createPrivateKey createPublicKey createSign createVerify decapsulate diffieHellman
    encapsulate generateKeyPair generateKeyPairSync generatePrime generatePrimeSync getDiffieHellman parsePKCS12
    privateDecrypt privateEncrypt publicDecrypt publicEncrypt secureHeapUsed setEngine setFips sign verify`,
  dns: DNS_QUERIES,
  "dns/promises": DNS_QUERIES,
  domain: "Domain create createDomain",
  http: "setGlobalProxyFromEnv",
  http2: `Http2ServerRequest Http2ServerResponse connect createSecureServer createServer getDefaultSettings
    getPackedSettings getUnpackedSettings performServerHandshake`,
  inspector: INSPECTOR,
  "inspector/promises": INSPECTOR,
  repl: "REPLServer Recoverable isValidSyntax start writer",
  sea: "getAsset getAssetAsBlob getAssetKeys getRawAsset",
  sqlite: "DatabaseSync Session StatementSync backup",
  test: "run snapshot.setDefaultSnapshotSerializers snapshot.setResolveSnapshotPath",
  "test/reporters": "dot junit lcov spec tap",
  tls: `getCertificateCompressionAlgorithms TLSSocket.prototype.getPeerX509Certificate
    TLSSocket.prototype.getX509Certificate TLSSocket.prototype.enableTrace TLSSocket.prototype.getSharedSigalgs
    TLSSocket.prototype.getTLSTicket TLSSocket.prototype.renegotiate`,
  trace_events: "createTracing",
  v8: `DefaultDeserializer DefaultSerializer Deserializer GCProfiler Serializer cachedDataVersionTag deserialize
    getCppHeapStatistics getHeapCodeStatistics getHeapSnapshot getHeapSpaceStatistics getHeapStatistics
    isStringOneByteRepresentation queryObjects serialize setFlagsFromString setHeapProfileNearHeapLimit
    setHeapSnapshotNearHeapLimit startCpuProfile startHeapProfile stopCoverage takeCoverage writeHeapSnapshot
    promiseHooks.createHook promiseHooks.onAfter promiseHooks.onBefore promiseHooks.onInit promiseHooks.onSettled
    startupSnapshot.addDeserializeCallback startupSnapshot.addSerializeCallback
    startupSnapshot.setDeserializeMainFunction`,
  vm: "Script compileFunction createContext createScript measureMemory runInContext runInNewContext runInThisContext",
  wasi: "WASI",
  worker_threads: "Worker moveMessagePortToContext postMessageToThread",
  zlib: `ZipBuffer ZipEntry ZipFile ZstdCompress ZstdDecompress createZipArchive createZipArchiveSync
    createZstdCompress createZstdDecompress getMaxZipContentSize setMaxZipContentSize zipFiles zstdCompress
    zstdCompressSync zstdDecompress zstdDecompressSync`,
};
